openapi: 3.1.0
info: { title: Desk, version: "1" }
security: [{ key: [] }]
paths:
  /orgs/{org}/tickets:
    parameters:
      - { name: org, in: path, required: true, schema: { type: string } }
    get:
      operationId: listTickets
      tags: [tickets]
      summary: List tickets
      description: The newest come first.
      parameters:
        - {
            name: limit,
            in: query,
            description: How many.,
            schema: { type: integer, maximum: 50 },
          }
        - { name: tenant, in: query, schema: { type: string } }
        - {
            name: since,
            in: query,
            schema: { type: string, format: date-time },
          }
        - { name: filter, in: query, schema: { type: object } }
        - { name: X-Trace, in: header, schema: { type: string } }
        - { name: X-Page-Token, in: header, schema: { type: string } }
        - { name: X-Key, in: header, schema: { type: string } }
        - { name: X-Access-Token, in: header, schema: { type: string } }
        - { name: session, in: cookie, schema: { type: string } }
      responses:
        200:
          description: Fine
          content:
            application/json:
              schema:
                { type: array, items: { $ref: "#/components/schemas/Ticket" } }
    post:
      operationId: createTicket
      tags: [tickets]
      summary: Create a ticket
      requestBody:
        required: true
        content:
          text/plain: { schema: { type: string } }
          application/json: { schema: { $ref: "#/components/schemas/Ticket" } }
      responses:
        201:
          description: Made
          content:
            application/json:
              { schema: { $ref: "#/components/schemas/Ticket" } }
  /tickets/{id}:
    parameters:
      - {
          name: id,
          in: path,
          required: true,
          schema: { type: integer, format: int64 },
        }
    delete:
      operationId: deleteTicket
      tags: [tickets]
      summary: Delete a ticket
      responses: { 204: { description: Gone } }
  /folders:
    put:
      operationId: putFolder
      deprecated: true
      requestBody:
        content:
          application/json: { schema: { $ref: "#/components/schemas/Folder" } }
      responses: { 204: { description: Kept } }
  /owners:
    patch:
      operationId: updateOwner
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - {
                    type: object,
                    required: [team, user],
                    properties:
                      { team: { type: string }, user: { type: string } },
                  }
                - {
                    type: object,
                    required: [team, bot],
                    properties:
                      { team: { type: string }, bot: { type: integer } },
                  }
                - type: object
                  required: [nobody]
                  properties: { nobody: { const: true } }
                  additionalProperties: false
      responses: { 204: { description: Kept } }
  /files:
    post:
      operationId: uploadFile
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [file]
              properties:
                file: { type: string, format: binary }
                note: { type: string }
      responses: { 204: { description: Kept } }
  /files/{name}:
    parameters:
      - { name: name, in: path, required: true, schema: { type: string } }
    get:
      operationId: getFile
      responses:
        200:
          description: Fine
          content: { "*/*": { schema: { type: string, format: binary } } }
    put:
      operationId: putFile
      requestBody:
        required: true
        content:
          {
            application/octet-stream:
              { schema: { type: string, format: binary } },
          }
      responses: { 204: { description: Kept } }
  /events:
    get:
      operationId: watchEvents
      responses:
        200:
          description: Fine
          content: { text/event-stream: { schema: { type: string } } }
  /counts:
    get:
      operationId: watchCounts
      responses:
        200:
          description: Fine
          content: { application/x-ndjson: { schema: { type: integer } } }
        304: { description: Unchanged }
  /long/a:
    get:
      operationId: getTheVeryLongNameThatSomeBackEndDerivesFromItsClassAndItsMethodA
      responses: { 204: { description: Fine } }
  /long/b:
    get:
      operationId: getTheVeryLongNameThatSomeBackEndDerivesFromItsClassAndItsMethodB
      responses: { 204: { description: Fine } }
  /size:
    get:
      operationId: größe
      responses: { 204: { description: Fine } }
components:
  securitySchemes:
    key: { type: apiKey, in: header, name: X-Key }
    ticket: { type: apiKey, in: query, name: sig }
  schemas:
    Ticket:
      type: object
      required: [id, subject]
      properties:
        id: { type: integer, format: int64, readOnly: true }
        subject: { type: string, minLength: 1 }
        queue: { type: string }
        due: { type: string, format: date-time }
        pin: { type: string, writeOnly: true }
    Folder:
      type: object
      required: [name]
      properties:
        name: { type: string }
        child: { $ref: "#/components/schemas/Folder" }
