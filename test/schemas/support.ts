import { clientFor } from "../support/client.js";
import { openapi } from "../support/project.js";

export const ref = (name) => ({ $ref: `#/components/schemas/${name}` });

export const object = (properties, required = Object.keys(properties)) => ({
  type: "object",
  properties,
  required,
});

/** A client whose operation `get<Name>` answers with each schema that is named in `answers`. */
export function clientOf(schemas, options = {}, answers = []) {
  const paths = Object.fromEntries(
    answers.map((name) => {
      const content = { "application/json": { schema: ref(name) } };
      return [
        `/${name}`,
        {
          get: {
            operationId: `get${name}`,
            responses: { 200: { description: "Fine", content } },
          },
        },
      ];
    }),
  );
  return clientFor(openapi({ paths, components: { schemas } }), options);
}

/** The result of an operation when the server's body is this text. */
export function receive(api, operation, text) {
  const fetch = async () =>
    new Response(text, { headers: { "content-type": "application/json" } });
  return api[operation](
    api.createClient({ baseUrl: "http://127.0.0.1", fetch, drift: "reject" }),
  ).result();
}

/** Each issue as `path: message`. */
export function issuesIn(schema, value) {
  return (schema["~standard"].validate(value).issues ?? []).map(
    ({ path, message }) => `${path.join(".")}: ${message}`,
  );
}
