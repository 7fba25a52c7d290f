import { scratchFile } from "../support/workspace.js";

export const DEEPEST = 40;

function ref(name: string) {
  return { $ref: `#/components/schemas/${name}` };
}

/** Each member looks into `child` before the field that tells it apart, so a naive check triples at each level. */
function members(child: string, isTagged: boolean) {
  return ["left", "middle", "right"].map((side) => {
    const [key, schema] = isTagged
      ? ["kind", { const: side }]
      : [side, { type: "string" }];
    return {
      type: "object",
      required: [key],
      properties: { child: ref(child), [key]: schema },
    };
  });
}

/** `Tagged` and `Untagged` refer to themselves. `Level40` refers to `Level39`, and so on, with no cycle. */
export function unionsSpec(): string {
  const schemas: Record<string, object> = {
    Tagged: { oneOf: members("Tagged", true) },
    Untagged: { oneOf: members("Untagged", false) },
    Level0: { type: "object" },
  };
  for (let level = 1; level <= DEEPEST; level++) {
    schemas[`Level${level}`] = { oneOf: members(`Level${level - 1}`, false) };
  }
  const content = { "application/json": { schema: ref("Tagged") } };
  const responses = { 200: { description: "A tree.", content } };
  const spec = {
    openapi: "3.1.0",
    info: { title: "Unions", version: "1" },
    paths: { "/tree": { get: { operationId: "getTree", responses } } },
    components: { schemas },
  };
  return scratchFile("unions.json", JSON.stringify(spec));
}

/** JSON that fits all three kinds of union, but for a number in place of the innermost child. */
export function faultAtDepth(depth: number): string {
  let value: unknown = 0;
  for (let level = 0; level < depth; level++) {
    value = { child: value, kind: "right", right: "here" };
  }
  return JSON.stringify(value);
}
