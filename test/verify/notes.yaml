openapi: 3.1.0
info: { title: Notes, version: "1" }
security: [key: []]
paths:
  /notes:
    get:
      operationId: listNotes
      parameters:
        - {
            name: limit,
            in: query,
            schema: { type: integer, minimum: 1, maximum: 50 },
          }
        - {
            name: state,
            in: query,
            schema: { $ref: "#/components/schemas/State" },
          }
      responses:
        200:
          description: A page
          headers:
            X-Total: { required: true, schema: { type: integer, minimum: 0 } }
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items:
                    {
                      type: array,
                      items: { $ref: "#/components/schemas/Note" },
                    }
    post:
      operationId: addNote
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [text]
              additionalProperties: false
              properties:
                text: { type: string, minLength: 1, maxLength: 20 }
                tags:
                  {
                    type: array,
                    maxItems: 2,
                    uniqueItems: true,
                    items: { type: string },
                  }
      responses:
        201: { $ref: "#/components/responses/Note" }
  /notes/{noteId}:
    parameters:
      - { name: noteId, in: path, required: true, schema: { type: string } }
    get:
      operationId: getNote
      responses:
        200: { $ref: "#/components/responses/Note" }
        404: { description: None }
    delete:
      operationId: deleteNote
      responses:
        204: { description: Gone }
        404: { description: None }
  /health:
    get:
      operationId: getHealth
      security: []
      responses:
        204: { description: Up }
components:
  securitySchemes:
    key: { type: apiKey, in: header, name: X-Key }
  responses:
    Note:
      description: A note
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Note" }
  schemas:
    State: { type: string, enum: [open, done] }
    Note:
      type: object
      required: [id, text]
      properties:
        id: { type: string }
        text: { type: string }
        state: { $ref: "#/components/schemas/State" }
