openapi: 3.2.0
info: { title: Studio, version: "1" }
servers: [{ url: "https://studio.example" }]
paths:
  /chat:
    post:
      operationId: chat
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                { prompt: { type: string }, stream: { type: boolean } }
      responses:
        200:
          content:
            application/json: { schema: { $ref: "#/components/schemas/Reply" } }
            text/event-stream:
              { schema: { $ref: "#/components/schemas/Reply" } }
  /export:
    get:
      operationId: getExport
      responses:
        200: { content: { application/zip: {} } }
components:
  schemas:
    Reply:
      { type: object, required: [text], properties: { text: { type: string } } }
