openapi: 3.1.0
info: { title: Pets, version: "1" }
servers: [{ url: "https://pets.example" }]
paths:
  /pets:
    get:
      operationId: listPets
      tags: [pets]
      x-pagination: { style: page, parameter: page }
      parameters: [{ name: page, in: query, schema: { type: integer } }]
      responses:
        200:
          content:
            application/json:
              schema:
                { type: array, items: { $ref: "#/components/schemas/Pet" } }
    post:
      operationId: addPet
      tags: [pets]
      requestBody:
        required: true
        content:
          application/json: { schema: { $ref: "#/components/schemas/Pet" } }
      responses: { 204: { description: Added. } }
components:
  schemas:
    Pet:
      type: object
      required: [name]
      properties: { name: { type: string } }
