openapi: 3.0.3
info: { title: Library, version: "1" }
paths: {}
components:
  schemas:
    Entity:
      type: object
      additionalProperties: false
      required: [id]
      properties:
        id: { format: int32, pattern: '^\d+$' }
    Member:
      allOf:
        - $ref: "#/components/schemas/Entity"
        - type: object
          additionalProperties: false
          properties:
            card: { type: string, pattern: '\A\p{Lu}\d+\z' }
            access: { $ref: "#/components/schemas/Access" }
            loan:
              oneOf:
                - nullable: true
                - $ref: "#/components/schemas/Loan"
    Access:
      type: integer
      enum: [0, 1, 2]
      x-enumFlags: true
      x-enumNames: [None, Read, Borrow]
    Loan:
      type: object
      required: [kind]
      properties:
        kind: { type: string }
      discriminator:
        propertyName: kind
        mapping:
          short: "#/components/schemas/ShortLoan"
    ShortLoan:
      allOf:
        - $ref: "#/components/schemas/Loan"
        - type: object
          additionalProperties: false
          required: [days]
          properties:
            days: { type: integer }
