openapi: 3.1.0
info: { title: Members, version: "1" }
security: [{ token: [] }]
paths:
  /members:
    get:
      operationId: listMembers
      summary: List the members
      tags: [members]
      security: [{}, { token: [read] }]
      parameters:
        - { name: ids, in: query, explode: false, schema: { type: array, items: { type: integer } } }
        - { name: filter, in: query, style: deepObject, explode: true, schema: { $ref: "#/components/schemas/Filter" } }
      responses:
        "200":
          description: The members.
          headers:
            X-Total-Count: { required: true, schema: { type: integer, minimum: 0 } }
          content:
            application/json:
              schema: { type: array, items: { $ref: "#/components/schemas/Member" } }
            application/jsonl:
              schema: { $ref: "#/components/schemas/Member" }
  /members/{id}:
    put:
      operationId: putMember
      tags: [members]
      parameters:
        - { name: id, in: path, required: true, schema: { type: integer, minimum: 1 } }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Member" }
          application/x-www-form-urlencoded:
            schema: { $ref: "#/components/schemas/Member" }
      responses:
        "200":
          description: The member.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Member" }
        "404": { description: No such member. }
        4XX:
          description: A refusal.
          content:
            text/plain: { schema: { type: string } }
webhooks:
  member.joined:
    post:
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Member" }
      responses:
        "204": { description: Received. }
components:
  securitySchemes:
    token: { type: http, scheme: bearer }
  schemas:
    Member:
      type: object
      required: [name, password]
      properties:
        name: { type: string }
        password: { type: string, writeOnly: true }
        joined: { type: string, format: date-time }
    Filter:
      type: object
      properties:
        since: { type: string, format: date-time }
        not: { $ref: "#/components/schemas/Filter" }
