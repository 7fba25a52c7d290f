openapi: 3.2.0
info: { title: Wire, version: "1" }
servers: [{ url: "http://wire.test/v1" }]
paths:
  /chat:
    post:
      operationId: chat
      x-fern-streaming:
        format: sse
        terminator: "[[END]]"
        stream-condition: $request.live
        response: { $ref: "#/components/schemas/Verse" }
        response-stream: { $ref: "#/components/schemas/Word" }
      requestBody:
        required: true
        content:
          application/json:
            schema: { type: object, properties: { live: { type: boolean } } }
      responses:
        "200": { description: "", content: { application/json: {} } }
  /log:
    get:
      operationId: log
      x-fern-streaming: true
      responses:
        "200":
          description: ""
          content:
            application/json: { schema: { $ref: "#/components/schemas/Word" } }
  /rows:
    get:
      operationId: rows
      responses:
        "200":
          description: ""
          content:
            application/json:
              itemSchema: { $ref: "#/components/schemas/Word" }
  /list:
    get:
      operationId: list
      responses:
        "200":
          description: ""
          content:
            application/json:
              schema:
                { type: array, items: { $ref: "#/components/schemas/Word" } }
              itemSchema: { $ref: "#/components/schemas/Word" }
  /repeated:
    get:
      operationId: repeated
      responses:
        "200":
          description: ""
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Word" }
              itemSchema: { $ref: "#/components/schemas/Word" }
  /tuples:
    get:
      operationId: tuples
      responses:
        "200":
          description: ""
          content:
            application/json:
              itemSchema:
                { type: array, items: { type: integer, format: int64 } }
  /records:
    get:
      operationId: records
      responses:
        "200":
          description: ""
          content:
            application/json-seq:
              itemSchema: { $ref: "#/components/schemas/Word" }
  /bake:
    get:
      operationId: bake
      responses:
        "200":
          description: ""
          content:
            text/event-stream:
              x-speakeasy-sse-sentinel: over
              schema:
                oneOf:
                  - $ref: "#/components/schemas/Rising"
                  - $ref: "#/components/schemas/Done"
                discriminator:
                  propertyName: step
                  x-fern-discriminator-context: protocol
  /notes:
    get:
      operationId: notes
      responses:
        "200":
          description: ""
          headers:
            expires: { schema: { type: string, format: date-time } }
          content:
            text/event-stream:
              schema: { type: object, properties: { word: { type: string } } }
  /words:
    get:
      operationId: words
      responses:
        "200":
          description: ""
          content: { text/event-stream: { schema: { type: string } } }
  /mishaps:
    get:
      operationId: mishaps
      responses:
        "200":
          description: ""
          content:
            text/event-stream:
              schema: { type: object, properties: { error: { type: string } } }
  /row:
    get:
      operationId: row
      responses:
        "200":
          description: ""
          content:
            application/x-www-form-urlencoded:
              schema: { $ref: "#/components/schemas/Ticket" }
              encoding:
                seats: { explode: false }
                next: { style: deepObject }
  /tail:
    get:
      operationId: tail
      parameters: [{ name: live, in: query, schema: { type: boolean } }]
      x-fern-streaming:
        stream-condition: $request.live
        response: { $ref: "#/components/schemas/Verse" }
        response-stream: { $ref: "#/components/schemas/Word" }
      responses: { "200": { description: "" } }
  /level:
    get:
      operationId: level
      responses:
        "200":
          description: ""
          content: { text/plain: { schema: { enum: [1, 2] } } }
  /volume:
    put:
      operationId: setVolume
      requestBody:
        required: true
        content:
          { text/plain: { schema: { type: [integer, "null"], maximum: 11 } } }
      responses:
        "200":
          description: ""
          content: { text/plain: { schema: { type: boolean } } }
  /size:
    get:
      operationId: size
      responses:
        "200":
          description: ""
          content: { text/plain: { schema: { type: integer, format: int64 } } }
  /bulk:
    post:
      operationId: bulk
      requestBody:
        required: true
        content: { application/x-ndjson: { schema: { type: string } } }
      responses:
        "200": { description: "", content: { application/json: {} } }
  /ticket:
    post:
      operationId: ticket
      requestBody:
        content: { application/x-amz-json-1.1: { schema: { type: object } } }
      responses:
        "200":
          description: ""
          content:
            application/x-www-form-urlencoded:
              schema: { $ref: "#/components/schemas/Ticket" }
  /files/{dir}:
    get:
      operationId: files
      security: [{ key: [] }]
      parameters:
        - name: dir
          in: path
          required: true
          allowEmptyValue: true
          schema: { type: string }
        - name: ids
          in: query
          style: pipeDelimited
          explode: false
          schema: { type: array, items: { type: integer } }
      responses:
        "200":
          description: ""
          content:
            application/json: { schema: { $ref: "#/components/schemas/Verse" } }
components:
  securitySchemes:
    key: { type: apiKey, in: header, name: x-key }
  schemas:
    Verse:
      type: object
      required: [whole]
      properties: { whole: { type: string } }
    Word:
      type: object
      required: [word]
      properties: { word: { type: string } }
    Rising:
      type: object
      required: [step, height]
      properties:
        step: { const: rising }
        height: { type: integer, format: int64 }
    Done:
      type: object
      required: [step]
      properties: { step: { const: done } }
    Ticket:
      type: object
      required: [id, ttl]
      properties:
        id: { type: string }
        ttl: { type: integer }
        seats: { type: array, items: { type: integer } }
        next: { $ref: "#/components/schemas/Ticket" }
