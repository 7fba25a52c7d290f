openapi: 3.0.3
info: { title: dialect-3.0, version: "1" }
paths: {}
components:
  schemas:
    Owner:
      required: [name]
      properties:
        name: { type: string }
    Pet:
      type: object
      properties:
        owner: { $ref: "#/components/schemas/Owner", nullable: true }
        sitter:
          nullable: true
          allOf:
            - $ref: "#/components/schemas/Owner"
        mood: { type: string, enum: [calm, cross], nullable: true }
        weight: { type: number, minimum: 0, exclusiveMinimum: true }
