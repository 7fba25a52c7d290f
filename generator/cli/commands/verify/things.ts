// How the things on a server are named, in answers and in paths.
import type { Parameter } from "../../../model/api.js";
import { wireCheck } from "../../../model/checks/evaluate.js";
import type { Schema } from "../../../model/schema.js";
import type { OperationPlan, Plan } from "../../../plan/plan.js";
import { asBoolean, asNumber } from "../../../runtime/wire/scalars.js";
import {
  fillTemplate,
  parseTemplate,
} from "../../../runtime/wire/templates.js";
import type { Answered } from "./exchange.js";
import type { Value } from "./requests.js";

/** The fields that may name a thing in a path, the likeliest first. */
export const IDENTIFIERS =
  "id number slug username login name key code uuid sha path".split(" ");

/** An object's members, by their `plain` names. */
export type Fields = ReadonlyMap<string, unknown>;

/** In lower case, without separators. */
export function plain(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d]/g, "");
}

export function fieldsOf(object: object): Fields {
  return new Map(
    Object.entries(object).map(([key, value]) => [plain(key), value]),
  );
}

/** A path without the names of its variables. */
export function shapeOf(path: string): string {
  return fillTemplate(path, () => "{}").replace(/\/$/, "");
}

export interface Variable {
  readonly parameter: Parameter;
  /** The shape of the path up to it, which is as a rule that of its list. */
  readonly before: string;
}

/** In the order of the path. */
export function variablesOf({ path, parameters }: OperationPlan): Variable[] {
  return parseTemplate(path).names.map((name) => ({
    parameter: parameters.find(
      (one) => one.in === "path" && one.name === name,
    )!,
    before: shapeOf(path.slice(0, path.indexOf(`{${name}}`))),
  }));
}

/** What has been created may be named only by its `Location`: these are the last two segments of that. */
export function locatedBy({
  status,
  headers,
}: Answered): { list: string; id: string } | undefined {
  const [, list = "", id] =
    /([^/]*)\/([\w.~-]+)\/?$/.exec(headers.get("location") ?? "") ?? [];
  return status === 201 && id ? { list, id } : undefined;
}

/** The value in the type that a schema has for it; `undefined` where it does not fit. */
export function typedAs(
  value: unknown,
  schema: Schema,
  { api }: Plan,
): unknown {
  const check = wireCheck(schema, api.definitions);
  const text = String(value);
  return [value, text, asNumber(text), asBoolean(text)].find(
    (form) => form !== undefined && check(form),
  );
}

/** The distinct values that the parameter takes, each in the type that it has there. */
export function fitting(
  proposed: readonly (Value | undefined)[],
  { schema }: Parameter,
  plan: Plan,
): Value[] {
  const distinct = new Map<unknown, Value>();
  for (const { value, from } of proposed.filter((one) => one !== undefined)) {
    if (value === undefined || value === null || value === "") continue;
    // An answer's id is text or a whole number. One that was rounded names another thing.
    if (from && typeof value !== "string" && !Number.isSafeInteger(value))
      continue;
    const typed = typedAs(value, schema, plan);
    if (typed !== undefined && !distinct.has(typed))
      distinct.set(typed, { value: typed, from });
  }
  return [...distinct.values()];
}
