import { createClient } from "./output/index.js";
import { pointSchema } from "./output/schemas.js";
import { createNoteTool, createTools } from "./output/tools.js";

const client = createClient({
  baseUrl: "http://127.0.0.1",
  fetch: async (url, init) => new Response(await new Request(url, init).text()),
});
const create = createNoteTool(client, { fixed: { path: { team: "red" } } });

export const pairs = async () => [
  [
    createTools(client, { readOnly: true }).map(({ name }) => name),
    ["listNotes"],
  ],
  [
    await create.execute({ body: { text: "Hi" } }),
    { content: [{ type: "text", text: '{"text":"Hi"}' }] },
  ],
  [(await create.execute({ body: {} })).isError, true],
  [
    pointSchema["~standard"].jsonSchema.input({ target: "draft-07" }),
    {
      $schema: "http://json-schema.org/draft-07/schema#",
      type: "array",
      items: [{ type: "number" }, { type: "number" }],
      additionalItems: false,
    },
  ],
];
