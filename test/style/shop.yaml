openapi: 3.2.0
info: { title: Shop, version: "1" }
servers: [{ url: "http://localhost" }]
paths:
  /orders:
    get:
      operationId: listOrders
      parameters:
        - { name: page_token, in: query, schema: { type: string } }
        - { name: page_size, in: query, schema: { type: integer, default: 7 } }
        - {
            name: min_total,
            in: query,
            schema: { type: number, format: decimal },
          }
        - name: order_filter
          in: query
          style: deepObject
          explode: true
          schema:
            type: object
            properties:
              placed_after: { type: string, format: date-time }
              max_total: { type: string, format: decimal }
        - name: sort_by
          in: query
          content:
            application/json:
              schema:
                { type: object, properties: { field_name: { type: string } } }
        - { name: X-Trace-Id, in: header, schema: { type: string } }
        - { name: cart_id, in: cookie, schema: { type: string } }
      responses:
        "200":
          description: A page
          headers:
            X-Balance: { schema: { type: number, format: decimal } }
            X-Last-Order: { schema: { $ref: "#/components/schemas/OrderId" } }
            X-Rates:
              {
                schema:
                  { type: array, items: { type: string, format: decimal } },
              }
          content:
            application/json:
              schema:
                type: object
                required: [order_list]
                properties:
                  order_list:
                    {
                      type: array,
                      items: { $ref: "#/components/schemas/Order" },
                    }
                  next_page_token: { type: string }
  /orders/{order_id}:
    parameters:
      - {
          name: order_id,
          in: path,
          required: true,
          schema: { $ref: "#/components/schemas/OrderId" },
        }
    get:
      operationId: getOrder
      responses:
        "200": &order
          description: The order
          content: &orderContent
            application/json:
              schema: { $ref: "#/components/schemas/Order" }
        "404":
          description: None
          content:
            application/json:
              schema:
                { type: object, properties: { error_code: { type: string } } }
    put:
      operationId: putOrder
      requestBody: { required: true, content: *orderContent }
      responses: { "200": *order }
  /refunds:
    post:
      operationId: refund
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema: { $ref: "#/components/schemas/Refund" }
            encoding: { ship_to: { style: deepObject, explode: true } }
          multipart/form-data:
            schema: { $ref: "#/components/schemas/Refund" }
            encoding: { ship_to: { contentType: application/json } }
      responses: { "204": { description: Done } }
  /lines:
    post:
      operationId: echoLines
      requestBody:
        required: true
        content: &lines
          application/jsonl:
            itemSchema: { $ref: "#/components/schemas/Line" }
      responses: { "200": { description: The same, content: *lines } }
  /events:
    get:
      operationId: watchLines
      responses:
        "200":
          description: Events
          content:
            text/event-stream:
              itemSchema:
                type: object
                required: [data]
                properties:
                  data:
                    type: string
                    contentMediaType: application/json
                    contentSchema: { $ref: "#/components/schemas/Line" }
webhooks:
  paid:
    post:
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [event_kind, paid_order]
              properties:
                event_kind: { const: paid }
                paid_order: { $ref: "#/components/schemas/Order" }
      responses: { "204": { description: Done } }
  refunded:
    post:
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [event_kind]
              properties: { event_kind: { const: refunded } }
      responses: { "204": { description: Done } }
components:
  schemas:
    OrderId: { type: string, pattern: "^ord_" }
    Cents: { type: integer }
    Rate: { type: string, format: decimal }
    Address:
      type: object
      properties: { post_code: { type: string } }
    Refund:
      type: object
      required: [refund_total]
      properties:
        refund_total: { type: number, format: decimal }
        ship_to: { $ref: "#/components/schemas/Address" }
    Line:
      type: object
      required: [unit_price]
      properties:
        unit_price:
          { type: number, format: decimal, minimum: 0, examples: [2.5] }
        sub_lines: { type: array, items: { $ref: "#/components/schemas/Line" } }
    Stamped:
      type: object
      properties:
        placed_at: { type: string, format: date-time }
        audit_trail:
          type: object
          readOnly: true
          properties:
            {
              changed_by: { type: string },
              fee: { type: number, format: decimal },
            }
    Card:
      type: object
      required: [pay_kind]
      properties: { pay_kind: { type: string }, last_four: { type: string } }
    Transfer:
      type: object
      required: [pay_kind]
      properties:
        {
          pay_kind: { type: string },
          lastFour: { type: integer },
          bank_fee: { type: number, format: decimal },
        }
    Order:
      allOf:
        - $ref: "#/components/schemas/Stamped"
        - type: object
          required: [order_id]
          properties:
            order_id: { $ref: "#/components/schemas/OrderId" }
            order_state: { enum: [on_hold, sent_out] }
            serial_no: { type: integer, format: int64 }
            tip_amount: { $ref: "#/components/schemas/Cents" }
            tax_rate:
              { type: [string, "null"], format: decimal, pattern: '^\d+\.\d+$' }
            order_lines:
              { type: array, items: { $ref: "#/components/schemas/Line" } }
            by_depot:
              type: object
              additionalProperties: { $ref: "#/components/schemas/Address" }
            free_form: { type: object }
            bill_to:
              allOf: [{ $ref: "#/components/schemas/Address" }]
              default: { post_code: N1 }
            paid_by:
              oneOf:
                - $ref: "#/components/schemas/Card"
                - $ref: "#/components/schemas/Transfer"
              discriminator: { propertyName: pay_kind }
            sent_by:
              anyOf:
                - {
                    type: object,
                    required: [van_no],
                    properties: { van_no: { type: integer } },
                  }
                - { type: object, additionalProperties: { type: string } }
                - { type: string }
            gift_note:
              anyOf:
                - { type: object, properties: { to_name: { type: string } } }
                - { type: object, properties: { from_name: { type: string } } }
