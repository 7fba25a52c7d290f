// The headers that responses declare: their type, and how the runtime reads them.
import { Outlines } from "../../../plan/wire/outlines.js";
import { checkOf } from "../../../kit/printers/guards.js";
import type { Module } from "../../../kit/files/module.js";
import { StructureKind } from "../../../kit/files/morph.js";
import { docOf } from "../../../kit/text/notes.js";
import { block, braces, either, invoke } from "../../../kit/text/syntax.js";
import { quote, typeKey, valueKey } from "../../../kit/text/literals.js";
import { typeOf } from "../../../kit/printers/types.js";
import { runtimeValue } from "../../../kit/files/symbols.js";
import type { ApiResponse, ResponseHeader } from "../../../model/api.js";
import { groupBy } from "../../../support/collections.js";
import { namesJson } from "../../../model/media-types.js";
import { needsReviving } from "../../../model/revival.js";
import { DELIMITERS } from "../../../model/styles.js";
import { isAnything } from "../../../runtime/checks/checks.js";
import { branchesOf, type Outline } from "../../../runtime/server/outline.js";

type Helper = (typeof SCALAR_READINGS)[number][1];

/** Text comes last, since every value can be read as that. */
const SCALAR_READINGS = [
  ["number", "asNumber"],
  ["bigint", "asBigInt"],
  ["boolean", "asBoolean"],
  ["Date", "asDate"],
  ["string", "asText"],
  ["unknown", "asText"],
] as const;

/** Declares the type of the headers of these responses, and gives its name; `undefined` where they have none. */
export function declareHeaders(
  wanted: string,
  responses: readonly ApiResponse[],
  module: Module,
): string | undefined {
  const byName = groupBy(
    responses.flatMap(({ headers = [] }) => headers),
    ({ name }) => name,
  );
  if (byName.size === 0) return undefined;
  const members = [...byName].map(([name, headers]) => {
    const {
      schema,
      deprecated,
      description = schema.notes?.description,
    } = headers[0]!;
    const type = either([
      ...headers.map((one) => typeOf(one.schema, module)),
      "undefined",
    ]);
    return `${docOf({ description, deprecated })}readonly ${typeKey(name)}: ${type}`;
  });
  const name = module.local(wanted);
  // Unlike a private interface, an alias can be spelt out in a user's declaration file.
  module.add({
    kind: StructureKind.TypeAlias,
    name,
    type: block(members, ";"),
  });
  return name;
}

function scalarReadings(outline: Outline): Helper[] {
  const types = branchesOf(outline).map((branch) =>
    typeof branch === "string" ? branch : branch.type,
  );
  const fitting = SCALAR_READINGS.filter(([type]) => types.includes(type));
  return [...new Set(fitting.map(([, helper]) => helper))];
}

function scalarReading(name: Helper, module: Module): string {
  return name === "asDate" || name === "asText"
    ? module.use(runtimeValue("client", name))
    : module.use(runtimeValue("wire", name));
}

/** The reading of an item or a member. Styles do not reach below one level. */
function innerReading(outline: Outline, module: Module): string {
  const readings = scalarReadings(outline).map((name) =>
    scalarReading(name, module),
  );
  if (readings.length < 2)
    return readings[0] ?? module.use(runtimeValue("client", "asText"));
  return invoke(module.use(runtimeValue("client", "asFirstOf")), ...readings);
}

function structuredReadings(
  header: ResponseHeader,
  outline: Outline,
  module: Module,
): string[] {
  return branchesOf(outline).flatMap((branch) => {
    if (typeof branch === "string" || branch.type === "Date") return [];
    if (branch.type === "array") {
      if (header.name === "set-cookie")
        return module.use(runtimeValue("client", "asCookies"));
      const delimiter = DELIMITERS[header.style];
      return invoke(
        module.use(runtimeValue("client", "asList")),
        innerReading(
          {
            type: "union",
            members: [...(branch.prefixItems ?? []), branch.items],
          },
          module,
        ),
        delimiter && quote(delimiter),
      );
    }
    const members = Object.entries(branch.properties ?? {}).map(
      ([key, member]) => `${valueKey(key)}: ${innerReading(member, module)}`,
    );
    return invoke(
      module.use(runtimeValue("client", "asObject")),
      braces(members),
      innerReading(branch.additionalProperties ?? "unknown", module),
      header.explode && "{ explode: true }",
    );
  });
}

/** The ways to read a header, in the order to try them. None stands for text alone. */
function readingsOf(header: ResponseHeader, module: Module): string[] {
  const { definitions } = module.plan.api;
  if (namesJson(header.mediaType)) {
    const parse =
      needsReviving(header.schema, definitions) &&
      module.use(runtimeValue("checks", "parseRevived"));
    return [invoke(module.use(runtimeValue("client", "asParsedJson")), parse)];
  }
  // Only the types of the outline count, since the header's own guard chooses among the readings.
  const outline = new Outlines(definitions, {
    check: () => isAnything,
    named: (_, named) => named,
  }).of(header.schema);
  const structured = structuredReadings(header, outline, module);
  const scalars = scalarReadings(outline);
  if (structured.length === 0 && scalars.join() === "asText") return [];
  return [...structured, ...scalars.map((name) => scalarReading(name, module))];
}

/** The reader of a response's body, made to read its headers too. `name` is the operation's. */
export function withHeaders(
  reader: string,
  { headers = [] }: ApiResponse,
  name: string,
  module: Module,
): string {
  if (headers.length === 0) return reader;
  const members = headers.map((header) => {
    const check = checkOf(header.schema, module, `${name} ${header.name}`);
    const declared = invoke(
      module.use(runtimeValue("client", "header")),
      check,
      ...readingsOf(header, module),
    );
    return `${valueKey(header.name)}: ${declared}`;
  });
  return invoke(
    module.use(runtimeValue("client", "withHeaders")),
    reader,
    braces(members),
  );
}
