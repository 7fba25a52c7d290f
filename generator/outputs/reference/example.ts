import type { Api, Content, Operation } from "../../model/api.js";
import type { Module } from "../../kit/module.js";
import { contentsOf, isStream, outcomesOf } from "../../plan/outcomes.js";
import { groupsOf } from "../client/operations/parameters.js";
import { schemaOf } from "../client/operations/responses.js";
import { rootServers } from "../client/servers.js";
import { quote } from "../../kit/text.js";
import { objectText, ValueWriter } from "./values.js";

type Entry = readonly [string, string | undefined];

/** What 80 columns leave for a function's name and its options. */
const ROOM = 45;

function objectOf(
  entries: readonly Entry[],
  room?: number,
): string | undefined {
  const known = entries.flatMap(([key, value]) =>
    value === undefined ? [] : [[key, value] as const],
  );
  return known.length === entries.length ? objectText(known, room) : undefined;
}

function bodyValue(
  content: Content,
  writer: ValueWriter,
  page: Module,
): string | undefined {
  if (content.format === "bytes")
    return writer.write({ kind: "binary" }, { name: "body" });
  const { examples } = content;
  const value = writer.write(schemaOf(content, page), {
    name: "body",
    examples,
  });
  return value && content.format === "lines" ? `[${value}]` : value;
}

/** The required options; `undefined` where no value can be written for one. */
function optionsOf(operation: Operation, page: Module): string | undefined {
  const writer = new ValueWriter(page.context.api.definitions);
  const entries = groupsOf(operation).flatMap(
    ([group, parameters]): Entry[] => {
      const members = parameters
        .filter(({ required }) => required)
        .map((one): Entry => [one.name, writer.write(one.schema, one)]);
      return members.length > 0 ? [[group, objectOf(members)]] : [];
    },
  );
  if (operation.body?.required) {
    entries.push([
      "body",
      bodyValue(operation.body.contents[0]!, writer, page),
    ]);
  }
  return objectOf(
    entries,
    ROOM - page.context.names.operation(operation).call.length,
  );
}

/** The least that lets a client make this call. */
function clientOptions({ security, servers }: Operation, api: Api): string {
  const entries: [string, string][] = [];
  const [server] = servers.length > 0 ? servers : rootServers(api);
  if (server!.url.startsWith("/")) {
    entries.push([
      "baseUrl",
      quote(`https://example.com${server!.url.replace(/\/$/, "")}`),
    ]);
  }
  const schemes = security.find((names) => names.length > 0) ?? [];
  const secrets = api.securitySchemes
    .filter(({ name }) => schemes.includes(name))
    .map(({ name, kind }): [string, string] => [
      name,
      kind === "basic" ? '{ username: "…", password: "…" }' : '"…"',
    ]);
  if (secrets.length > 0) entries.push(["auth", objectText(secrets)]);
  return entries.length > 0 ? objectText(entries, ROOM) : "";
}

/** A module that makes one call, with imports as seen from `page`. */
export function exampleOf(operation: Operation, page: Module): string {
  const { api, names } = page.context;
  const { call, options: optionsType } = names.operation(operation);
  const local = (name: string): string => (name === call ? `${name}_` : name);
  const [client, options, data, item] = [
    "client",
    "options",
    "data",
    "item",
  ].map(local);
  const written = optionsOf(operation, page);
  const args = written === "{}" ? client : `${client}, ${written ?? options}`;
  const imported = [
    "createClient",
    call,
    ...(written ? [] : [`type ${optionsType}`]),
  ];

  const { successes } = outcomesOf(operation);
  const contents = contentsOf(successes);
  const awaited = `await ${call}(${args})`;
  const streams = successes.every(
    ({ contents }) => contents.length > 0 && contents.every(isStream),
  );
  return [
    `import { ${imported.join(", ")} } from ${quote(page.specifier("index"))};`,
    "",
    ...(written ? [] : [`declare const ${options}: ${optionsType};`]),
    `const ${client} = createClient(${clientOptions(operation, api)});`,
    contents.length > 0 ? `const ${data} = ${awaited};` : `${awaited};`,
    ...(streams
      ? [`for await (const ${item} of ${data}) console.log(${item});`]
      : []),
  ].join("\n");
}
