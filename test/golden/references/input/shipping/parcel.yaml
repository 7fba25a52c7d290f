type: object
required: [grams]
properties:
  grams: { type: integer }
  inside: { type: array, items: { $ref: "#" } }
  to: { $ref: "#address" }
$defs:
  Address: { $anchor: address, type: string }
