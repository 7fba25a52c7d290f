/** A small spec as a person would type it. */
export const PETS = `openapi: 3.1.0
info: { title: Pets, version: "1" }
paths:
  /pets/{id}:
    get:
      operationId: getPet
      tags: [pets]
      parameters:
        - { name: id, in: path, required: true, schema: { type: string } }
      responses:
        "200":
          description: The pet.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Pet" }
components:
  schemas:
    Pet:
      type: object
      required: [name]
      properties:
        name: { type: string }
        age: { type: integer }
`;

/** The same with one field changed. */
export const PETS_CHANGED = PETS.replace("type: integer", "type: string");

/** The same with an error at line 15. */
export const PETS_BROKEN = PETS.replace("schemas/Pet", "schemas/Pett");
