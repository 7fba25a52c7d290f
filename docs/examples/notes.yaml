openapi: 3.1.0
info: { title: Notes, version: "1" }
security: [{ key: [] }]
paths:
  /notes/{id}:
    parameters:
      - {
          name: id,
          in: path,
          required: true,
          schema: { type: integer, minimum: 1 },
        }
    get:
      operationId: getNote
      responses:
        "200":
          description: The note.
          content:
            application/json: { schema: { $ref: "#/components/schemas/Note" } }
        "404": { description: No such note. }
    put:
      operationId: putNote
      requestBody:
        required: true
        content:
          application/json: { schema: { $ref: "#/components/schemas/Note" } }
      responses:
        "204": { description: Stored. }
components:
  securitySchemes:
    key: { type: apiKey, in: header, name: X-Key }
  schemas:
    Note:
      type: object
      required: [text]
      properties:
        text: { type: string, examples: [Buy milk] }
