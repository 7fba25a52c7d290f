openapi: 3.1.0
info: { title: hostile-text, version: "1" }
paths:
  /a:
    get:
      operationId: fetch
      tags: [../x]
      summary: "Ends */ here, `${quoted}`\u2028@ts-ignore"
      responses:
        "200":
          description: Fine.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Error" }
    delete:
      operationId: delete
      tags: [Admin]
      responses: { "204": { description: Gone. } }
    put:
      operationId: isRecord
      tags: [admin]
      responses: { "204": { description: Stored. } }
components:
  schemas:
    Error:
      description: "*/ export const leaked = 1; /*\n// @ts-nocheck\n@deprecated"
      type: object
      required: [__proto__]
      properties:
        __proto__: { type: string }
        constructor: { type: integer }
        "a\"b\n": { enum: ["`${x}`", "\u2028", "\\"], default: "\\" }
        pattern: { type: string, pattern: "^/\n\\*/$" }
    Record: { type: object }
    Promise: { type: array, items: { type: string } }
    String: { type: string, minLength: 1 }
    Object: { type: object, properties: { file: { type: string, format: binary } } }
    Blob: { type: integer }
    CallError: { type: boolean }
    pet_tag: { type: integer }
    PetTag: { type: string }
    "404": { type: "null" }
