swagger: "2.0"
info: { title: swagger-2.0, version: "1" }
host: notes.example
basePath: /v1
schemes: [https]
produces: [application/json]
securityDefinitions:
  login: { type: basic }
security:
  - login: []
paths:
  /notes:
    post:
      operationId: addNote
      consumes: [multipart/form-data]
      parameters:
        - { name: tags, in: query, type: array, items: { type: string }, collectionFormat: pipes }
        - { name: scan, in: formData, type: file, required: true }
      responses:
        201:
          description: The note.
          schema: { $ref: "#/definitions/Note" }
definitions:
  Note:
    type: object
    properties:
      text: { type: string, x-nullable: true }
