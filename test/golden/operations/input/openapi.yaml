openapi: 3.2.0
info: { title: operations, version: "1" }
servers:
  - name: regional
    url: https://{region}.library.example/v2
    variables:
      region: { default: eu, enum: [eu, us] }
security:
  - token: []
paths:
  /books:
    get:
      operationId: listBooks
      tags: [Books]
      x-pagination: { style: cursor, parameter: after, items: books, next: next }
      parameters:
        - { name: after, in: query, schema: { type: string } }
        - name: filter
          in: query
          style: deepObject
          schema: { type: object, additionalProperties: { type: string } }
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema:
                type: object
                required: [books]
                properties:
                  books: { type: array, items: { $ref: "#/components/schemas/Book" } }
                  next: { type: string }
        4XX:
          description: A refusal.
          content:
            application/problem+json:
              schema: { type: object, properties: { title: { type: string } } }
  /books/{id}/cover:
    parameters:
      - { name: id, in: path, required: true, schema: { type: integer } }
    get:
      tags: [Books]
      deprecated: true
      responses:
        "200": { description: The image., content: { image/png: {} } }
    put:
      operationId: setCover
      tags: [Books]
      requestBody:
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                image: { contentMediaType: image/png }
      responses:
        "204": { description: Stored. }
  /returns:
    get:
      operationId: watchReturns
      responses:
        "200":
          description: Books as they come back.
          content:
            application/jsonl:
              itemSchema: { $ref: "#/components/schemas/Book" }
components:
  securitySchemes:
    token: { type: http, scheme: bearer }
  schemas:
    Book:
      type: object
      required: [title]
      properties:
        title: { type: string }
