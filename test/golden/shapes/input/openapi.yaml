openapi: 3.1.0
info: { title: shapes, version: "1" }
paths:
  /accounts:
    post:
      operationId: createAccount
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Account" }
      responses:
        "201":
          description: The new account.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Account" }
components:
  schemas:
    Account:
      type: object
      required: [id, name, password]
      additionalProperties: false
      properties:
        id: { type: string, readOnly: true }
        name: { type: string }
        password: { type: string, writeOnly: true }
    Team:
      type: array
      items: { $ref: "#/components/schemas/Account" }
