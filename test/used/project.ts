import { openapi, workspace } from "../support/project.js";

const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const json = (name) => ({
  description: name,
  content: { "application/json": { schema: ref(name) } },
});
const object = (properties) => ({ type: "object", properties });
const text = { type: "string" };

export const SPEC = openapi({
  paths: {
    "/pet": {
      get: {
        operationId: "getPet",
        tags: ["pets"],
        responses: { 200: json("Pet") },
      },
      post: {
        operationId: "addPet",
        tags: ["pets"],
        requestBody: json("Pet"),
        responses: { 200: json("Pet") },
      },
    },
    "/order": {
      get: {
        operationId: "getOrder",
        tags: ["orders"],
        responses: { 200: json("Order") },
      },
    },
    "/all": {
      delete: {
        operationId: "dropAll",
        summary: "Drops everything",
        responses: { 200: json("Report") },
      },
    },
  },
  webhooks: {
    born: {
      post: {
        operationId: "petBorn",
        requestBody: json("Event"),
        responses: { 204: { description: "Taken" } },
      },
    },
  },
  components: {
    securitySchemes: {
      login: {
        type: "oauth2",
        flows: { clientCredentials: { tokenUrl: "/token", scopes: {} } },
      },
    },
    schemas: {
      Pet: object({ id: { ...text, readOnly: true }, owner: ref("Owner") }),
      ...Object.fromEntries(
        ["Event", "Note", "Order", "Owner", "Report", "Tag", "Unused"].map(
          (name) => [name, object({ name: text })],
        ),
      ),
    },
  },
});

export const importing = (names) =>
  `import { ${names} } from "./api/index.js";`;

/** A project with one source, whose client is yet to be generated. */
export function project(app, options = {}) {
  const api = {
    input: "spec.json",
    output: "src/api",
    include: "used",
    ...options,
  };
  return workspace({
    "spec.json": SPEC,
    "tsconfig.json": {
      compilerOptions: { module: "nodenext" },
      include: ["src"],
    },
    "wireproof.config.ts": `export default ${JSON.stringify({ apis: [api] })};`,
    "src/app.ts": app,
  });
}
