openapi: 3.1.0
info: { title: references, version: "1" }
components:
  schemas:
    Parcel: { $ref: shipping/parcel.yaml }
    Weight: { $ref: "shipping/parcel.yaml#/properties/grams", maximum: 2000 }
    Page:
      $id: page
      type: object
      required: [items]
      properties:
        items: { type: array, items: { $dynamicRef: "#item" } }
      $defs:
        item: { $dynamicAnchor: item }
    ParcelPage:
      $id: parcel-page
      $ref: page
      $defs:
        item: { $dynamicAnchor: item, $ref: shipping/parcel.yaml }
webhooks:
  parcelSent:
    post:
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [parcel]
              properties:
                parcel: { $ref: shipping/parcel.yaml }
