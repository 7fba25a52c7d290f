import { scratchFile } from "../support/workspace.js";

const VERBS = ["search", "create", "update", "list", "archive", "get", "sync"];
const NOUNS = ["issue", "invoice", "contact", "event", "order", "page"];
const ARGUMENTS = Object.entries({
  id: { type: "string", description: "The id of the record." },
  query: { type: "string", description: "Words to look for.", minLength: 1 },
  limit: { type: "integer", minimum: 1, maximum: 100, default: 20 },
  state: { type: "string", enum: ["open", "closed", "all"] },
  labels: { type: "array", items: { type: "string" } },
  since: { type: "string", format: "date-time" },
  dry_run: { type: "boolean", description: "Only report what would change." },
  owner: {
    type: "object",
    properties: { name: { type: "string" }, email: { type: "string" } },
  },
});

/** Park and Miller's generator, so that every run sees the same tools. */
function seededChance(): (odds: number) => boolean {
  let state = 20_251_125;
  return (odds) => (state = (state * 48_271) % 2_147_483_647) < odds * 2 ** 31;
}

/** Tools differ in which fields they have, so a guard meets many object shapes, as it does in use. */
function toolAt(index: number, chance: (odds: number) => boolean) {
  const maybe = <T>(odds: number, value: T) =>
    chance(odds) ? value : undefined;
  const objectSchema = () => {
    const members = ARGUMENTS.filter(() => chance(0.4));
    return {
      type: "object",
      properties: Object.fromEntries(members),
      required: members.map(([name]) => name).filter(() => chance(0.4)),
    };
  };
  const verb = VERBS[index % VERBS.length];
  const noun = NOUNS[index % NOUNS.length];
  return {
    name: `${verb}_${noun}_${index}`,
    title: maybe(0.5, maybe(0.8, `${verb} ${noun}`) ?? null),
    description: maybe(
      0.9,
      `Use this to ${verb} the ${noun}s of the workspace that the caller may see. Returns them as JSON.`,
    ),
    inputSchema: objectSchema(),
    outputSchema: maybe(0.25, objectSchema()),
    icons: maybe(0.2, [
      {
        src: `https://tools.example/${noun}.png`,
        mimeType: maybe(0.7, "image/png"),
        sizes: maybe(0.5, ["48x48", "96x96"]),
        theme: maybe(0.3, "dark"),
      },
    ]),
    annotations: maybe(0.6, {
      readOnlyHint: maybe(0.9, chance(0.5)),
      destructiveHint: maybe(0.5, chance(0.3)),
      idempotentHint: maybe(0.4, chance(0.5)),
      openWorldHint: maybe(0.4, chance(0.5)),
    }),
    execution: maybe(0.15, { taskSupport: "optional" }),
    _meta: maybe(0.2, maybe(0.5, { "tools.example/team": noun }) ?? null),
  };
}

/** The path of a JSON answer to `listMcpServerTools`. */
export function toolsFile(count: number): string {
  const chance = seededChance();
  const tools = Array.from({ length: count }, (_, index) =>
    toolAt(index, chance),
  );
  const answer = { success: true, tools, tool_approval_statuses: [] };
  return scratchFile("tools.json", JSON.stringify(answer));
}
