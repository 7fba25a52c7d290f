openapi: 3.1.0
info: { title: Answers, version: "1" }
security: [{ key: [] }]
paths:
  /pets:
    get:
      operationId: listPets
      responses:
        "200":
          description: Pets
          headers:
            X-Total-Count:
              description: How many there are.
              required: true
              schema: { type: integer, minimum: 0 }
            X-Big: { schema: { type: integer, format: int64 } }
            X-Cached: { schema: { type: boolean } }
            X-Tier: { schema: { $ref: "#/components/schemas/Tier" } }
            X-Ids: { schema: { type: array, items: { type: integer } } }
            X-Quota:
              explode: true
              schema:
                type: object
                required: [left]
                properties: { left: { type: integer }, unit: { type: string } }
            X-Meta:
              content:
                application/json:
                  schema:
                    type: object
                    required: [at]
                    properties: { at: { type: string, format: date-time } }
            Last-Modified: { schema: { type: string, format: date-time } }
            Set-Cookie: { schema: { type: array, items: { type: string } } }
            Content-Length: { schema: { type: integer } }
          content:
            application/json:
              schema:
                { type: array, items: { $ref: "#/components/schemas/Pet" } }
        "304": { description: Not modified }
        "429":
          description: Too many
          headers:
            Retry-After: { schema: { type: [string, integer] } }
            X-Echo: { schema: { type: string } }
    post:
      operationId: addPet
      responses:
        "200":
          description: Added
          content:
            application/json: { schema: { $ref: "#/components/schemas/Pet" } }
        "202": { description: Queued, content: { application/json: {} } }
        "204": { description: Known already }
  /export:
    get:
      operationId: exportPets
      responses:
        "200": { description: A body that is not declared }
        "302":
          description: Elsewhere
          headers: { Location: { schema: { type: string } } }
  /photo:
    get:
      operationId: getPhoto
      responses:
        "200":
          description: A photo
          headers: { ETag: { schema: { type: string } } }
          content: { image/png: {} }
        "204": { description: None }
components:
  securitySchemes:
    key: { type: apiKey, in: header, name: x-key }
  schemas:
    Tier: { type: string, enum: [free, paid] }
    Pet:
      type: object
      required: [name]
      properties: { name: { type: string } }
