openapi: 3.1.0
info: { title: composition, version: "1" }
components:
  schemas:
    Entity:
      type: object
      required: [id]
      properties:
        id: { type: string }
        label: { type: string }
    Invoice:
      allOf:
        - $ref: "#/components/schemas/Entity"
        - required: [label, total]
          properties:
            total: { type: number }
    Contact:
      type: object
      properties:
        email: { type: string }
        phone: { type: string }
      oneOf:
        - required: [email]
        - required: [phone]
    Address:
      type: object
      properties:
        country: { type: string }
        zip: { type: string }
        flat: { type: string }
      if: { required: [country], properties: { country: { const: US } } }
      then: { required: [zip] }
      not: { required: [planet] }
      dependentRequired:
        flat: [zip]
    Sealed:
      $ref: "#/components/schemas/Entity"
      properties:
        seal: { type: boolean }
      unevaluatedProperties: false
