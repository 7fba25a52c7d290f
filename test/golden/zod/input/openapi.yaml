openapi: 3.1.0
info: { title: Zod, version: "1" }
paths:
  /pets:
    post:
      operationId: addPet
      requestBody:
        content:
          application/json: { schema: { $ref: "#/components/schemas/Owner" } }
      responses:
        200:
          description: The pet.
          content:
            application/json: { schema: { $ref: "#/components/schemas/Pet" } }
        201:
          description: The owner.
          content:
            application/json: { schema: { $ref: "#/components/schemas/Owner" } }
components:
  schemas:
    Owner:
      type: object
      required: [id, name]
      properties:
        id: { type: integer, format: int64, minimum: 1, readOnly: true }
        name: { type: string, minLength: 2, pattern: "^\\S" }
        email: { type: string, format: email }
        born: { type: [string, "null"], format: date-time }
        plan: { enum: [free, paid] }
        home:
          type: array
          prefixItems: [{ type: number }, { type: number }]
          minItems: 2
          items: false
        labels: { type: object, additionalProperties: { type: string } }
    Animal:
      type: object
      required: [kind]
      properties:
        kind: { type: string }
        age: { type: integer, minimum: 0 }
        friends:
          type: array
          uniqueItems: true
          items: { $ref: "#/components/schemas/Pet" }
    Cat:
      allOf:
        - $ref: "#/components/schemas/Animal"
        - properties: { kind: { const: cat }, lives: { type: integer } }
    Dog:
      allOf:
        - $ref: "#/components/schemas/Animal"
        - properties: { kind: { const: dog } }
    Pet:
      oneOf:
        - $ref: "#/components/schemas/Cat"
        - $ref: "#/components/schemas/Dog"
      discriminator: { propertyName: kind }
    Payment:
      type: object
      additionalProperties: false
      properties:
        amount: { type: number, multipleOf: 0.01 }
        card: { type: string }
        expiry: { type: string }
      dependentRequired: { card: [expiry] }
