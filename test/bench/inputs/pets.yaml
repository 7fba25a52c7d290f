openapi: 3.1.0
info: { title: Pets, version: "1" }
paths:
  /pets/{id}:
    parameters:
      - {
          name: id,
          in: path,
          required: true,
          schema: { type: integer, minimum: 1 },
        }
    get:
      operationId: getPet
      parameters:
        - { name: limit, in: query, schema: { type: integer, maximum: 100 } }
        - { name: sort, in: query, schema: { enum: [name, age] } }
      responses:
        "200":
          description: The pet.
          content:
            application/json: { schema: { $ref: "#/components/schemas/Pet" } }
    put:
      operationId: putPet
      requestBody:
        required: true
        content:
          application/json: { schema: { $ref: "#/components/schemas/Pet" } }
      responses:
        "200":
          description: The pet.
          content:
            application/json: { schema: { $ref: "#/components/schemas/Pet" } }
components:
  schemas:
    Pet:
      type: object
      required: [name, age, owner, visits]
      properties:
        name: { type: string, minLength: 1 }
        age: { type: integer, minimum: 0 }
        owner: { type: [string, "null"] }
        visits:
          type: array
          items:
            type: object
            required: [vet, cost]
            properties:
              vet: { type: string }
              cost: { type: number }
