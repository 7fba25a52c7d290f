openapi: 3.1.0
info: { title: options, version: "1" }
paths:
  /events:
    put:
      operationId: putEvent
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Event" }
      responses:
        "200":
          description: The stored event.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Event" }
components:
  schemas:
    Event:
      type: object
      required: [id, at]
      properties:
        id: { type: integer, format: int64, minimum: 1 }
        at: { type: string, format: date-time }
        host: { type: string, format: email }
        state: { type: string, enum: [planned, held] }
