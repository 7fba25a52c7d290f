import { join } from "node:path";
import { clientFor } from "../support/client.js";
import { load, openapi } from "../support/project.js";

const needing = (operationId, scope) => ({
  operationId,
  security: [{ oauth: [scope] }],
  responses: { 204: { description: "Done" } },
});

/** A client of an API whose one scheme is `oauth`, with its `oauth.ts`. */
export async function clientWith(oauth, document = {}) {
  const requestBody = {
    content: { "application/json": { schema: { type: "object" } } },
  };
  const { root } = await clientFor(
    openapi({
      paths: {
        "/pets": {
          get: needing("listPets", "read"),
          post: { ...needing("addPet", "write"), requestBody },
        },
      },
      components: { securitySchemes: { oauth } },
      ...document,
    }),
  );
  const entries = ["index", "oauth"].map((name) =>
    join(root, `client/${name}.ts`),
  );
  return { root, api: load(...entries) };
}
