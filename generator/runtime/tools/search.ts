import { isObject } from "../checks/checks.js";
import type { JsonSchema } from "../json-schema/json-schema.js";
import { standardJsonSchema } from "../json-schema/standard-json-schema.js";
import { ArgumentReader } from "./arguments.js";
import { errorResult, refusal } from "./failure.js";
import { ToolIndex } from "./ranking.js";
import { textContent } from "./result.js";
import { closedObject } from "./split.js";
import type { Arguments, Tool, ToolAnnotations, ToolResult } from "./types.js";

const DEFAULT_LIMIT = 10;
const MAX_LIMIT = 50;
const MAX_TEXT_LENGTH = 500;
const SUGGESTIONS = 3;

interface Argument {
  readonly schema: JsonSchema;
  readonly required?: true;
  readonly expectation: string;
  readonly fits: (value: unknown) => boolean;
}

function text(description: string): Argument {
  return {
    schema: { type: "string", maxLength: MAX_TEXT_LENGTH, description },
    required: true,
    expectation: `a string of at most ${MAX_TEXT_LENGTH} characters`,
    fits: (value) =>
      typeof value === "string" && value.length <= MAX_TEXT_LENGTH,
  };
}

function count(maximum: number, byDefault: number): Argument {
  return {
    schema: { type: "integer", minimum: 1, maximum, default: byDefault },
    expectation: `an integer from 1 to ${maximum}`,
    fits: (value) =>
      Number.isInteger(value) && Number(value) >= 1 && Number(value) <= maximum,
  };
}

const ARGUMENTS: Argument = {
  schema: {
    type: "object",
    description:
      "The arguments, as the inputSchema from describeTool has them.",
    properties: {},
    additionalProperties: {},
  },
  expectation: "an object",
  fits: isObject,
};

const LOOKS_UP: ToolAnnotations = {
  readOnlyHint: true,
  destructiveHint: false,
  idempotentHint: true,
  openWorldHint: false,
  consequentialHint: false,
  untrustedContentHint: false,
};

function jsonResult(value: unknown): ToolResult {
  return { content: [textContent(JSON.stringify(value))] };
}

function helperTool(
  about: Pick<Tool, "name" | "title" | "description" | "annotations">,
  members: Readonly<Record<string, Argument>>,
  run: (
    input: Arguments,
    options: Parameters<Tool["execute"]>[1],
  ) => ToolResult | Promise<ToolResult>,
): Tool {
  const entries = Object.entries(members);
  const inputSchema = closedObject(
    entries.map(([name, one]) => [name, one.schema, one.required === true]),
  );
  const validate = (
    input: unknown,
  ): ReturnType<ArgumentReader["validation"]> => {
    const reader = new ArgumentReader();
    const given = reader.object(input, [], Object.keys(members));
    for (const [name, { required, fits, expectation }] of entries) {
      const isAbsent = given[name] === undefined;
      if (isAbsent ? required : !fits(given[name]))
        reader.refuse([name], isAbsent ? "required" : "type", expectation);
    }
    return reader.validation(given);
  };
  return {
    ...about,
    inputSchema,
    schema: standardJsonSchema(validate, () => inputSchema),
    async execute(input, options) {
      const checked = validate(input);
      return checked.issues
        ? refusal(checked.issues)
        : run(checked.value, options);
    },
  };
}

/** The hints that hold whichever of the tools is called. */
function sharedAnnotations(tools: readonly Tool[]): ToolAnnotations {
  const hints = tools.map(({ annotations }) => annotations);
  return {
    readOnlyHint: hints.every((hint) => hint.readOnlyHint),
    destructiveHint: hints.some((hint) => hint.destructiveHint !== false),
    idempotentHint: hints.every((hint) => hint.idempotentHint),
    openWorldHint: true,
    consequentialHint: hints.some((hint) => hint.consequentialHint),
    untrustedContentHint: hints.some((hint) => hint.untrustedContentHint),
  };
}

function toolsByName(tools: readonly Tool[]): Map<unknown, Tool> {
  const byName = new Map<unknown, Tool>();
  for (const tool of tools) {
    if (byName.has(tool.name))
      throw new TypeError(`Two tools are named ${tool.name}.`);
    byName.set(tool.name, tool);
  }
  return byName;
}

/** Three tools that find, describe and call the given ones, for an API with too many to list. */
export function searchTools(
  tools: readonly Tool[],
): [find: Tool, describe: Tool, call: Tool] {
  const byName = toolsByName(tools);
  let index: ToolIndex | undefined;
  const search = (query: unknown, limit: number): Tool[] =>
    (index ??= new ToolIndex([...byName.values()]))
      .search(String(query))
      .slice(0, limit);
  const unknownTool = (name: unknown): ToolResult => {
    const near = search(name, SUGGESTIONS).map((tool) => tool.name);
    const advice = near.length > 0 ? ` The nearest: ${near.join(", ")}.` : "";
    return errorResult(`name: There is no such tool.${advice} Use findTools.`);
  };

  const toolName = text("The name of a tool, as findTools gives it.");
  const find = helperTool(
    {
      name: "findTools",
      title: "Find tools",
      description: `Searches ${byName.size} tools by keywords, and gives the best matches first. Then use describeTool and callTool.`,
      annotations: LOOKS_UP,
    },
    {
      query: text("What you want to do, in a few words: list open orders."),
      limit: count(MAX_LIMIT, DEFAULT_LIMIT),
    },
    ({ query, limit = DEFAULT_LIMIT }) =>
      jsonResult(
        search(query, Number(limit)).map(({ name, title, operation }) => ({
          name,
          title,
          route: operation && `${operation.method} ${operation.path}`,
        })),
      ),
  );
  const describe = helperTool(
    {
      name: "describeTool",
      title: "Describe a tool",
      description: "Gives what a tool does, and the schema of its arguments.",
      annotations: LOOKS_UP,
    },
    { name: toolName },
    ({ name }) => {
      const tool = byName.get(name);
      if (!tool) return unknownTool(name);
      const { title, description, annotations, inputSchema } = tool;
      return jsonResult({ name, title, description, annotations, inputSchema });
    },
  );
  const call = helperTool(
    {
      name: "callTool",
      title: "Call a tool",
      description:
        "Calls a tool that findTools has found, and gives its result.",
      annotations: sharedAnnotations(tools),
    },
    { name: toolName, arguments: ARGUMENTS },
    (input, options) =>
      byName.get(input["name"])?.execute(input["arguments"], options) ??
      unknownTool(input["name"]),
  );
  return [find, describe, call];
}
