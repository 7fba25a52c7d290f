openapi: 3.1.0
info: { title: scalars, version: "1" }
components:
  schemas:
    Percent: { type: number, minimum: 0, maximum: 100, multipleOf: 0.1 }
    Serial: { type: integer, format: int64, exclusiveMinimum: 0 }
    Slug: { type: string, minLength: 2, maxLength: 8, pattern: "^[a-z/]+$" }
    Legacy: { type: string, pattern: '^[\w-.]+$' }
    Word: { type: string, pattern: '^\p{L}+$' }
    Size: { type: [string, "null"], enum: [small, large, null], default: small }
    Level:
      description: How loud.
      oneOf:
        - { const: 1, description: A whisper. }
        - { const: 2, description: A shout. }
    Origin: { const: { x: 0, y: [0] } }
    Short: { maxLength: 3 }
    Anything: {}
