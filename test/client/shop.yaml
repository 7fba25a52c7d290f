openapi: 3.2.0
info: { title: Shop, version: "1" }
servers:
  - {
      name: main,
      url: "https://{region}.shop.test/v1",
      variables: { region: { default: eu, enum: [eu, us] } },
    }
  - { name: relative, url: /api }
security: [{ token: [] }]
paths:
  /pets/{id}:
    parameters:
      - { name: id, in: path, required: true, schema: { type: string } }
    get:
      operationId: getPet
      parameters:
        - { name: X-Trace, in: header, schema: { type: string } }
      responses:
        200: { $ref: "#/components/responses/Pet" }
        404: { $ref: "#/components/responses/Missing" }
        4XX: { $ref: "#/components/responses/Problem" }
    head:
      operationId: hasPet
      responses:
        200: { $ref: "#/components/responses/Pet" }
        304: { description: Same }
        404: { $ref: "#/components/responses/Missing" }
  /pets:
    post:
      operationId: addPet
      requestBody:
        required: true
        content:
          application/json: { schema: { $ref: "#/components/schemas/Pet" } }
          application/x-www-form-urlencoded:
            { schema: { $ref: "#/components/schemas/Pet" } }
          text/csv: {}
      responses:
        201: { $ref: "#/components/responses/Pet" }
        404: { $ref: "#/components/responses/Missing" }
        5XX: { description: Down, content: { text/plain: {} } }
        default: { $ref: "#/components/responses/Problem" }
    query:
      operationId: searchPets
      parameters:
        - name: search
          in: querystring
          content:
            { application/x-www-form-urlencoded: { schema: { type: object } } }
      responses:
        default: { $ref: "#/components/responses/Pet" }
    additionalOperations:
      PURGE:
        operationId: purgePets
        servers: [{ name: admin, url: "https://admin.shop.test" }]
        responses: { 204: { description: Done } }
  /secrets:
    get:
      operationId: getSecrets
      security:
        - {}
        - { headerKey: [], queryKey: [], cookieKey: [] }
        - { login: [] }
        - { token: [] }
      parameters:
        - { name: theme, in: cookie, schema: { type: string } }
      responses: { 200: { $ref: "#/components/responses/Pet" } }
  /odd/{constructor}{tail}/{label}:
    get:
      operationId: getOdd
      parameters:
        - {
            name: constructor,
            in: path,
            required: true,
            schema: { type: string },
          }
        - {
            name: tail,
            in: path,
            required: true,
            allowReserved: true,
            schema: { type: string },
          }
        - {
            name: label,
            in: path,
            required: true,
            style: label,
            schema: { type: string },
          }
        - {
            name: __proto__,
            in: query,
            explode: false,
            schema: { type: array, items: { type: string } },
          }
        - { name: toString, in: query, schema: { type: string } }
        - {
            name: filter,
            in: query,
            style: deepObject,
            schema: { type: object },
          }
        - {
            name: next,
            in: query,
            allowReserved: true,
            schema: { type: string },
          }
        - {
            name: X-Json,
            in: header,
            content: { application/json: { schema: { type: object } } },
          }
        - { name: raw, in: cookie, style: cookie, schema: { type: string } }
      responses: { 204: { description: Done } }
  "/charges?beta=true#legacy":
    post:
      operationId: charge
      requestBody:
        content:
          application/x-www-form-urlencoded:
            schema: { type: object }
            encoding:
              items: { style: deepObject }
              note: { contentType: application/json }
      responses: { 204: { description: Done } }
  /photos:
    post:
      operationId: addPhotos
      requestBody:
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                cover: { contentMediaType: image/png }
                photos: { type: array, items: { contentMediaType: image/png } }
                pet: { $ref: "#/components/schemas/Pet" }
                tags: { type: array, items: { type: string } }
                sizes: { type: array, items: { type: integer } }
            encoding:
              cover: { contentType: image/png }
              sizes: { explode: false }
      responses: { 204: { description: Done } }
  /file:
    get:
      operationId: getFile
      responses:
        200: { description: Bytes, content: { application/octet-stream: {} } }
        404: { $ref: "#/components/responses/Missing" }
    put:
      operationId: putFile
      requestBody: { content: { "*/*": {} } }
      responses: { 204: { description: Done } }
  /archive:
    get:
      operationId: getArchive
      responses: { 302: { description: Elsewhere } }
  /report:
    get:
      operationId: getReport
      responses:
        200:
          description: Report
          content:
            application/json: { schema: { $ref: "#/components/schemas/Pet" } }
            text/csv: {}
  /card:
    get:
      operationId: getCard
      responses:
        200:
          description: A pet, in any form
          content:
            application/xml: { schema: { $ref: "#/components/schemas/Pet" } }
            application/json: { schema: { $ref: "#/components/schemas/Pet" } }
        404:
          description: None
          content:
            application/xml:
              { schema: { $ref: "#/components/schemas/Missing" } }
            application/json:
              { schema: { $ref: "#/components/schemas/Missing" } }
    put:
      operationId: putCard
      requestBody:
        content:
          application/json: { schema: { $ref: "#/components/schemas/Pet" } }
          text/csv: {}
      responses:
        200:
          description: Changed
          content:
            application/json: { schema: { $ref: "#/components/schemas/Pet" } }
            application/cbor: { schema: { $ref: "#/components/schemas/Pet" } }
            text/csv: { schema: { type: string } }
        202: { $ref: "#/components/responses/Missing" }
  /feed:
    get:
      operationId: getFeed
      responses:
        200:
          description: Pets
          content:
            {
              application/jsonl:
                { itemSchema: { $ref: "#/components/schemas/Pet" } },
            }
    post:
      operationId: sendFeed
      requestBody:
        content:
          {
            application/jsonl:
              { itemSchema: { $ref: "#/components/schemas/Pet" } },
          }
      responses: { 204: { description: Done } }
  /events:
    get:
      operationId: getEvents
      responses:
        200:
          description: Events
          content:
            text/event-stream:
              itemSchema:
                type: object
                required: [data]
                properties:
                  event: { type: string }
                  data:
                    type: string
                    contentMediaType: application/json
                    contentSchema: { $ref: "#/components/schemas/Pet" }
  /chat:
    post:
      operationId: chat
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [prompt]
              properties:
                {
                  prompt: { type: string },
                  stream: { type: [boolean, "null"] },
                }
      responses:
        200:
          description: An answer, or its pieces
          content:
            application/json:
              { schema: { $ref: "#/components/schemas/Problem" } }
            text/event-stream: { schema: { $ref: "#/components/schemas/Pet" } }
components:
  securitySchemes:
    token: { type: http, scheme: bearer }
    login: { type: http, scheme: basic }
    headerKey: { type: apiKey, in: header, name: X-Key }
    queryKey: { type: apiKey, in: query, name: key }
    cookieKey: { type: apiKey, in: cookie, name: sid }
  responses:
    Pet:
      {
        description: A pet,
        content:
          {
            application/json: { schema: { $ref: "#/components/schemas/Pet" } },
          },
      }
    Missing:
      {
        description: None,
        content:
          {
            application/json:
              { schema: { $ref: "#/components/schemas/Missing" } },
          },
      }
    Problem:
      {
        description: Bad,
        content:
          {
            application/problem+json:
              { schema: { $ref: "#/components/schemas/Problem" } },
          },
      }
  schemas:
    Pet:
      { type: object, required: [name], properties: { name: { type: string } } }
    Missing:
      { type: object, required: [id], properties: { id: { type: string } } }
    Problem:
      {
        type: object,
        required: [title],
        properties: { title: { type: string } },
      }
