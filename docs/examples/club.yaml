openapi: 3.1.0
info: { title: Club, version: "1" }
servers: [{ url: "https://club.example" }]
paths:
  /members:
    post:
      operationId: addMember
      requestBody:
        required: true
        content:
          application/json: { schema: { $ref: "#/components/schemas/Member" } }
      responses: { 204: { description: Added. } }
components:
  schemas:
    Member:
      type: object
      required: [name, age]
      properties:
        name: { type: string, minLength: 2 }
        age: { type: integer, minimum: 18 }
        phone: { type: string, pattern: "^[+0-9 ]+$" }
        sponsor: { $ref: "#/components/schemas/Member" }
