openapi: 3.1.0
info: { title: Notes, version: "1" }
security: [{ key: [] }]
paths:
  /teams/{team}/notes:
    parameters:
      - { name: team, in: path, required: true, schema: { type: string } }
    get:
      operationId: listNotes
      summary: List notes
      description: "Text stays text: */ `${code}` \"quoted\"."
      parameters:
        - { name: since, in: query, schema: { type: string, format: date-time } }
        - { name: X-Key, in: header, schema: { type: string } }
        - { name: session, in: cookie, schema: { type: string } }
      responses:
        200:
          description: Fine
          content:
            application/json:
              schema: { type: array, items: { $ref: "#/components/schemas/Note" } }
    post:
      operationId: createNote
      requestBody:
        required: true
        content:
          application/json: { schema: { $ref: "#/components/schemas/Note" } }
      responses: { 204: { description: Kept } }
  /scans:
    put:
      operationId: search
      deprecated: true
      parameters:
        - { name: constructor, in: query, required: true, schema: { type: string } }
      requestBody:
        content:
          multipart/form-data:
            schema:
              type: object
              properties: { page: { type: string, format: binary } }
      responses: { 204: { description: Kept } }
components:
  securitySchemes:
    key: { type: apiKey, in: header, name: X-Key }
  schemas:
    Note:
      type: object
      required: [id, text]
      properties:
        id: { type: string, readOnly: true }
        text: { type: string, maxLength: 280 }
        replies: { type: array, items: { $ref: "#/components/schemas/Note" } }
    Point:
      type: array
      prefixItems: [{ type: number }, { type: number }]
      items: false
    Tool:
      anyOf:
        - { type: object, required: [pen], properties: { pen: { type: string } } }
        - { type: object, required: [ink], properties: { ink: { type: string } } }
      unevaluatedProperties: false
