openapi: 3.1.0
info: { title: containers, version: "1" }
components:
  schemas:
    Point: { type: array, items: { type: number }, minItems: 2, maxItems: 2 }
    Row:
      type: array
      prefixItems: [{ type: string }, { type: boolean }]
      items: { type: integer }
      minItems: 1
    Hand: { type: array, uniqueItems: true, contains: { const: ace }, maxContains: 1 }
    Stock:
      type: object
      required: [shop]
      properties:
        shop: { type: string }
      additionalProperties: { type: integer }
    Labels:
      type: object
      patternProperties:
        "^x-": { type: string }
      additionalProperties: false
      propertyNames: { maxLength: 5 }
      minProperties: 1
    Order:
      type: object
      properties:
        lines:
          type: array
          items:
            type: object
            required: [sku]
            properties:
              sku: { type: string, description: The article., deprecated: true }
    Tree:
      type: object
      additionalProperties: { $ref: "#/components/schemas/Tree" }
