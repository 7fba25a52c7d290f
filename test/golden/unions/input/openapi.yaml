openapi: 3.1.0
info: { title: unions, version: "1" }
components:
  schemas:
    Shape:
      oneOf:
        - $ref: "#/components/schemas/Circle"
        - type: object
          required: [kind, side]
          properties:
            kind: { const: square }
            side: { type: number }
    Circle:
      type: object
      required: [kind, radius]
      properties:
        kind: { const: circle }
        radius: { type: number }
    Payment:
      oneOf:
        - $ref: "#/components/schemas/Card"
        - $ref: "#/components/schemas/Cash"
      discriminator:
        propertyName: method
        mapping:
          card: "#/components/schemas/Card"
    Card:
      type: object
      properties:
        method: { type: string }
        last4: { type: string }
    Cash:
      type: object
      properties:
        method: { type: string }
    Vehicle:
      type: object
      required: [type, wheels]
      properties:
        type: { type: string }
        wheels: { type: integer }
      oneOf:
        - $ref: "#/components/schemas/Bike"
        - $ref: "#/components/schemas/Van"
      discriminator: { propertyName: type }
    Bike:
      allOf:
        - $ref: "#/components/schemas/Vehicle"
    Van:
      allOf:
        - $ref: "#/components/schemas/Vehicle"
        - { type: object, required: [load], properties: { load: { type: number } } }
    Filter:
      anyOf:
        - type: string
        - type: object
          required: [not]
          properties:
            not: { $ref: "#/components/schemas/Filter" }
        - type: object
          required: [all]
          properties:
            all: { type: array, items: { $ref: "#/components/schemas/Filter" } }
