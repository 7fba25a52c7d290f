openapi: 3.1.0
info: { title: Shop, version: "1" }
servers: [{ url: https://shop.test }]
paths:
  /orders:
    get:
      operationId: listOrders
      security: [{ oauth: ["orders:read"] }]
      responses:
        "200":
          description: The orders
          content:
            application/json:
              schema:
                type: array
                items:
                  type: object
                  required: [id, total]
                  properties:
                    id: { type: string }
                    total: { type: number }
                    note: { type: string }
webhooks:
  order.paid:
    post:
      requestBody:
        content:
          application/json:
            { schema: { $ref: "#/components/schemas/OrderPaid" } }
components:
  schemas:
    OrderPaid:
      type: object
      required: [total]
      properties:
        total: { type: integer }
  securitySchemes:
    oauth:
      type: oauth2
      flows:
        clientCredentials:
          tokenUrl: /token
          scopes: { "orders:read": Read orders }
