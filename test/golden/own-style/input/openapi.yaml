openapi: 3.1.0
info: { title: Orders, version: "1" }
paths:
  /orders/{order_id}:
    put:
      operationId: putOrder
      parameters:
        - name: order_id
          in: path
          required: true
          schema: { $ref: "#/components/schemas/OrderId" }
        - { name: dry_run, in: query, schema: { type: boolean } }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Order" }
      responses:
        "200":
          description: The order
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Order" }
components:
  schemas:
    OrderId: { type: string, pattern: "^ord_" }
    Order:
      type: object
      required: [order_id, net_total]
      properties:
        order_id: { $ref: "#/components/schemas/OrderId" }
        net_total: { type: number, format: decimal, minimum: 0 }
        order_state: { enum: [on_hold, sent_out] }
        tax_by_region:
          type: object
          additionalProperties:
            type: object
            properties: { tax_rate: { type: string, format: decimal } }
        paid_by:
          oneOf:
            - type: object
              required: [pay_kind]
              properties:
                pay_kind: { const: gift_card }
                card_code: { type: string }
            - type: object
              required: [pay_kind]
              properties:
                pay_kind: { const: on_account }
                account_no: { type: string }
        legacy_ref: { type: string }
        legacyRef: { type: integer }
