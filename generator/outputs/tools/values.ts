// The parameters, body and result of a tool, as the runtime's `ToolSpec` has them.
import { codecOf } from "../../kit/printers/codecs.js";
import { checkOf, writtenCheckOf } from "../../kit/printers/guards.js";
import { linkedSchemaMembers } from "../../kit/printers/json-schemas.js";
import type { Module } from "../../kit/files/module.js";
import { braces } from "../../kit/text/syntax.js";
import { literal, quote, valueKey } from "../../kit/text/literals.js";
import { runtimeValue } from "../../kit/files/symbols.js";
import type { Api, BodyFormat, Content, Parameter } from "../../model/api.js";
import { factsOf } from "../../model/facts.js";
import { holdsBigints, needsReviving } from "../../model/revival.js";
import {
  isLoginName,
  isSuspectHeader,
} from "../../runtime/wire/secret-names.js";
import {
  annotated,
  OF_TYPE,
  unionOf,
  type Definitions,
  type Notes,
  type Schema,
} from "../../model/schema.js";
import { appliedWith } from "../../model/walk.js";
import { GROUP_OF } from "../../runtime/server/endpoint.js";
import { contentsOf } from "../../plan/outcomes.js";
import type { OperationPlan } from "../../plan/plan.js";

type Member = string | false | undefined;

/** The formats of a body, from the one that a model writes best. */
const FORMATS: readonly BodyFormat[] = [
  "json",
  "form",
  "multipart",
  "text",
  "lines",
  "bytes",
  "events",
];

/** Headers that hold cookies, or that choose the server or the method. */
const STEERING = /^cookie$|^(?:x-forwarded-)?host$|method-override/i;

function keyNames({ securitySchemes }: Api, place: string): string[] {
  return securitySchemes.flatMap((scheme) =>
    scheme.kind === "apiKey" && scheme.in === place ? scheme.parameter : [],
  );
}

/** Whether only the program may set a parameter. Specs often declare a credential as a plain one. */
function isWithheld({ name, in: place }: Parameter, api: Api): boolean {
  const isKey = keyNames(api, place).some(
    (key) => key.toLowerCase() === name.toLowerCase(),
  );
  if (isKey || place === "cookie") return true;
  if (place === "header") return isSuspectHeader(name) || STEERING.test(name);
  return place === "query" && isLoginName(name);
}

/** Whether the members of an object become query parameters under their own names. */
function spreads(parameter: Parameter, { definitions }: Api): boolean {
  const { in: place, style, explode, mediaType, schema } = parameter;
  if (place === "querystring") return true;
  const isExploded = explode && style !== "deepObject" && !mediaType;
  return (
    place === "query" &&
    isExploded &&
    withItems(schema, definitions).some((one) =>
      factsOf(definitions).types(one).includes("object"),
    )
  );
}

/** What applies to a value or, where it is a list, to its items. */
function withItems(schema: Schema, definitions: Definitions): Schema[] {
  return appliedWith(schema, definitions).flatMap((one) =>
    one.kind === "array" ? appliedWith(one.items, definitions) : one,
  );
}

function valueOf(
  schema: Schema,
  notes: Notes,
  check: string,
  module: Module,
  ...more: Member[]
): string {
  const { definitions } = module.plan.api;
  const given = Object.entries(notes).filter(([, note]) => note);
  const described = annotated(
    schema,
    { ...schema.notes, ...Object.fromEntries(given), examples: undefined },
    schema.at,
  );
  return braces([
    ...linkedSchemaMembers(described, module),
    `check: ${check}`,
    needsReviving(schema, definitions) &&
      `revive: ${module.use(runtimeValue("checks", "reviveParsed"))}`,
    holdsBigints(schema, definitions) && "holdsBigints: true",
    ...more,
  ]);
}

function parameterOf(parameter: Parameter, module: Module): string {
  const { name, schema, description, deprecated, required } = parameter;
  const value = valueOf(
    schema,
    { description, deprecated },
    writtenCheckOf(schema, module, name),
    module,
    required && "required: true",
    spreads(parameter, module.plan.api) && "spreads: true",
  );
  return `${valueKey(name)}: ${value}`;
}

export function parametersOf(
  { groups }: OperationPlan,
  module: Module,
): Member {
  const members = groups.flatMap(({ name, parameters }) => {
    const open = parameters
      .filter(
        (one) => !isWithheld({ ...one, name: one.wireName }, module.plan.api),
      )
      .map((parameter) => parameterOf(parameter, module));
    return open.length > 0 ? `${name}: ${braces(open)}` : [];
  });
  return members.length > 0 && braces(members);
}

export function withheldOf({ parameters }: OperationPlan, api: Api): Member {
  const names: Record<string, string[]> = {};
  for (const parameter of parameters.filter((one) => isWithheld(one, api)))
    (names[GROUP_OF[parameter.in]] ??= []).push(
      parameter.programName ?? parameter.name,
    );
  // A spread object could hold the name of a key that the operation does not declare.
  const keys = keyNames(api, "query");
  if (keys.length > 0 && parameters.some((one) => spreads(one, api)))
    names["query"] = [...new Set([...(names["query"] ?? []), ...keys])];
  return Object.keys(names).length > 0 && literal(names);
}

/** The properties that hold files. One that may also be text is left as text, since base64 could be either. */
function fileNames(body: Schema, definitions: Definitions): string[] {
  const names = appliedWith(body, definitions)
    .flatMap((one) => (one.kind === "object" ? one.properties : []))
    .filter(({ schema }) => {
      const kinds = withItems(schema, definitions).map(({ kind }) => kind);
      return kinds.includes("binary") && !kinds.includes("string");
    })
    .map(({ name }) => name);
  return [...new Set(names)];
}

function schemaOfBody({ format, schema }: Content): Schema {
  if (format === "lines") return { ...OF_TYPE.array, items: schema };
  return format === "events" ? OF_TYPE.string : schema;
}

export function bodyOf(operation: OperationPlan, module: Module): Member {
  const { body, method, names } = operation;
  // `fetch` cannot send a body with these.
  if (!body || method === "GET" || method === "HEAD") return undefined;
  const content = body.contents.toSorted(
    (a, b) => FORMATS.indexOf(a.format) - FORMATS.indexOf(b.format),
  )[0]!;
  const { format, mediaType } = content;
  const files = fileNames(content.schema, module.plan.api.definitions);
  const schema = schemaOfBody(content);
  return valueOf(
    schema,
    { description: body.description },
    writtenCheckOf(schema, module, `${names.call} body`),
    module,
    body.required && "required: true",
    content !== body.contents[0] && `contentType: ${quote(mediaType)}`,
    format === "form" && "spreads: true",
    format === "bytes" && "files: true",
    files.length > 0 && `files: ${literal(files)}`,
  );
}

export function resultOf(operation: OperationPlan, module: Module): Member {
  const schemas = contentsOf(operation.successes)
    .filter(({ format }) => format === "json")
    .map(({ schema }) => schema);
  const distinct = [
    ...new Map(
      schemas.map((one) => [one.kind === "ref" ? one.id : one, one]),
    ).values(),
  ];
  if (distinct.length === 0) return undefined;
  const schema = distinct.length === 1 ? distinct[0]! : unionOf(distinct);
  const subject = `${operation.names.call} result`;
  const check = codecOf(
    schema,
    checkOf(schema, module, subject),
    module,
    subject,
  );
  return valueOf(schema, {}, check, module);
}
