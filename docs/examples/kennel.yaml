openapi: 3.1.0
info: { title: Kennel, version: "1" }
servers: [{ url: "https://kennel.example/v1" }]
paths:
  /dogs/{id}:
    get:
      operationId: getDog
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: The dog.
          content:
            application/json: { schema: { $ref: "#/components/schemas/Dog" } }
        4XX:
          description: A refusal.
          content:
            text/plain: { schema: { type: string } }
components:
  schemas:
    Dog:
      type: object
      required: [id, name]
      properties:
        id: { type: string, pattern: "^d_[0-9]{4}$" }
        name: { type: string, examples: [Rex] }
        age: { type: integer, minimum: 0, maximum: 20 }
