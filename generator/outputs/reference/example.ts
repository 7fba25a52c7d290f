import {
  contentsOf,
  factsOf,
  isStream,
  minimalValue,
  quote,
  type Content,
  type Module,
  type OperationPlan,
  type Parameter,
  type Plan,
  type Recipe,
  scalarImports,
} from "../../kit/index.js";
import { objectText, valueText } from "./value-text.js";

/** What 80 columns leave for a function's name and its options. */
const WIDTH = 45;

/** Options longer than this, in characters, teach nothing. */
const LONGEST_OPTIONS = 4000;

/** The scalars in a parameter's value, as one text. */
function flatText(value: unknown): string {
  return typeof value === "object" && !(value instanceof Date)
    ? Object.values(value ?? {})
        .map(flatText)
        .join("")
    : String(value);
}

/** What the client asks of a parameter, beyond its schema. */
const SENDABLE: Partial<Record<Parameter["in"], readonly Recipe[]>> = {
  path: [{ check: (value) => !["", ".", ".."].includes(flatText(value)) }],
  header: [{ check: (value) => /^[ -~]*$/.test(flatText(value)) }],
  cookie: [{ check: (value) => /^[ -:<-~]*$/.test(flatText(value)) }],
};

function bodyValue(content: Content, plan: Plan): unknown {
  const { definitions } = plan.api;
  const { format, schema, examples } = content;
  if (format === "bytes") return new Blob();
  const hasFields =
    (format === "form" || format === "multipart") &&
    factsOf(definitions).types(schema).includes("object");
  const subject = { name: "body", schema, examples };
  const value = minimalValue(subject, definitions, hasFields ? ["object"] : []);
  return format === "lines" && value !== undefined ? [value] : value;
}

/** The required options; `undefined` where one of them has no valid value of a fair size. */
function optionsOf(operation: OperationPlan, plan: Plan): string | undefined {
  const { api } = plan;
  const entries: [string, string][] = [];
  for (const { name: group, parameters } of operation.groups) {
    const members: [string, string][] = [];
    for (const parameter of parameters.filter(({ required }) => required)) {
      const value = minimalValue(
        parameter,
        api.definitions,
        SENDABLE[parameter.in],
      );
      if (value === undefined) return undefined;
      members.push([parameter.name, valueText(value)]);
    }
    if (members.length > 0) entries.push([group, objectText(members)]);
  }
  if (operation.body?.required) {
    const value = bodyValue(operation.body.contents[0]!, plan);
    if (value === undefined) return undefined;
    entries.push(["body", valueText(value)]);
  }
  const text = objectText(entries, WIDTH - operation.names.call.length);
  return text.length <= LONGEST_OPTIONS ? text : undefined;
}

/** The least that lets a client make this call. */
function clientOptions(
  { security, servers }: OperationPlan,
  plan: Plan,
  origin: string,
): string {
  const entries: [string, string][] = [];
  const [server] = servers.length > 0 ? servers : plan.servers;
  if (server!.url.startsWith("/")) {
    entries.push([
      "baseUrl",
      quote(`${origin}${server!.url.replace(/\/$/, "")}`),
    ]);
  }
  const schemes = security.find((names) => names.length > 0) ?? [];
  const secrets = plan.schemes
    .filter(({ name }) => schemes.includes(name))
    .map(({ name, kind }): [string, string] => [
      name,
      kind === "basic"
        ? '{ username: "USER", password: "PASSWORD" }'
        : '"SECRET"',
    ]);
  if (secrets.length > 0) entries.push(["auth", objectText(secrets)]);
  return entries.length > 0 ? objectText(entries, WIDTH) : "";
}

/** The parts of a module that makes one call. */
interface CallExample {
  /** What it imports from the client. */
  readonly imported: readonly string[];
  readonly declarations: readonly string[];
  readonly statements: readonly string[];
  /** The variable that holds the answer, unless there is none or the statements print it. */
  readonly result: string | undefined;
}

/** `origin` is that of a server whose URL has none. */
export function callExample(
  operation: OperationPlan,
  plan: Plan,
  origin = "https://example.com",
): CallExample {
  const { call, options: optionsType } = operation.names;
  const local = (name: string): string => (name === call ? `${name}_` : name);
  const [client, options, data, item] = [
    "client",
    "options",
    "data",
    "item",
  ].map(local);
  const written = optionsOf(operation, plan);
  const args = written === "{}" ? client : `${client}, ${written ?? options}`;
  const imported = [
    "createClient",
    call,
    ...(written ? [] : [`type ${optionsType}`]),
  ];

  const { successes } = operation;
  const contents = contentsOf(successes);
  const awaited = `await ${call}(${args})`;
  const streams = successes.every(
    ({ contents }) => contents.length > 0 && contents.every(isStream),
  );
  const hasData = contents.length > 0;
  return {
    imported,
    declarations: written ? [] : [`declare const ${options}: ${optionsType};`],
    statements: [
      `const ${client} = createClient(${clientOptions(operation, plan, origin)});`,
      hasData ? `const ${data} = ${awaited};` : `${awaited};`,
      ...(streams
        ? [`for await (const ${item} of ${data}) console.log(${item});`]
        : []),
    ],
    result: hasData && !streams ? data : undefined,
  };
}

/** A module that makes one call, with imports as seen from `page`. */
export function exampleOf(operation: OperationPlan, page: Module): string {
  const { imported, declarations, statements } = callExample(
    operation,
    page.plan,
  );
  return [
    `import { ${imported.join(", ")} } from ${quote(page.specifier("index"))};`,
    ...scalarImports(statements.join("\n"), page),
    "",
    ...declarations,
    ...statements,
  ].join("\n");
}
