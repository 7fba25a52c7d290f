// What a model sends is not trusted. The options of a call are built anew, from the arguments that are known and fit.
import { isObject } from "../checks/checks.js";
import { strictIssues, type Issue } from "../checks/issues.js";
import type { Validation } from "../checks/standard-schema.js";
import type { Input } from "../client/call-types.js";
import { mapValues, omit } from "../json-schema/json-schema.js";
import { fileOf } from "./base64.js";
import type { BodySplit, GroupSplit, Split } from "./split.js";
import type { Arguments, Value } from "./types.js";

type Path = Issue["path"];

function memberOf(holder: Arguments, name: string): unknown {
  return Object.hasOwn(holder, name) ? holder[name] : undefined;
}

const CLOSED = /^(additional|unevaluated)Properties$/;

const ROUNDED =
  "Expected a string of digits, since a number this long is rounded";

/** A model writes JSON, which has neither a `Date` nor a `bigint`. */
function inJsonTerms(message: string): string {
  return message.replace(/a (?:Date|bigint), which is sent as /, "");
}

/** Many servers read a name in any case, and `name[]` or `name[0]` as `name`. Under `fieldNames`, `userId` is sent as `user_id`. */
function isReadAs(given: string, name: string): boolean {
  const fold = (text: string): string =>
    text.toLowerCase().replace(/[-_. ]/g, "");
  const [lower, target] = [fold(given), fold(name)];
  return lower === target || lower.startsWith(`${target}[`);
}

function isRoundedAt(root: unknown, path: Path): boolean {
  const value = path.reduce((holder, key) => Object(holder)[key], root);
  return Number.isInteger(value) && !Number.isSafeInteger(value);
}

/** Gathers the issues of one input while it converts the values. */
export class ArgumentReader {
  readonly issues: Issue[] = [];

  refuse(path: Path, keyword: string, expectation: string): undefined {
    this.issues.push({ message: `Expected ${expectation}`, path, keyword });
  }

  /** The value as it was given, or else the issues so far. */
  validation(value: Arguments): Validation<Arguments> {
    return this.issues.length > 0 ? { issues: this.issues } : { value };
  }

  /** An object with no members but `names`. One that is absent counts as empty. */
  object(value: unknown = {}, path: Path, names: readonly string[]): Arguments {
    if (!isObject(value)) return this.refuse(path, "type", "an object") ?? {};
    const known = names.length > 0 ? `: there are ${names.join(", ")}` : "";
    for (const [name, member] of Object.entries(value)) {
      if (names.includes(name) || member === undefined) continue;
      const expectation = `no such argument${known}`;
      this.refuse([...path, name], "additionalProperties", expectation);
    }
    return value;
  }

  /** The value as the client takes it, once it has been checked. */
  value(
    given: unknown,
    spec: Value,
    path: Path,
    convert = (value: unknown): unknown => value,
  ): unknown {
    if (given === undefined) {
      if (spec.required) this.refuse(path, "required", "a value");
      return undefined;
    }
    const before = this.issues.length;
    const value = convert(spec.revive ? spec.revive(given, spec.check) : given);
    if (this.issues.length > before) return undefined;
    for (const issue of strictIssues(spec.check, value)) {
      const isRounded =
        spec.holdsBigints &&
        issue.keyword === "type" &&
        isRoundedAt(value, issue.path);
      const message = isRounded ? ROUNDED : inJsonTerms(issue.message);
      this.issues.push({ ...issue, message, path: [...path, ...issue.path] });
    }
    return value;
  }

  /** Members of an object that is spread would otherwise pass for other fields. */
  private refuseTaken(
    value: unknown,
    taken: readonly string[],
    path: Path,
  ): void {
    for (const holder of [value].flat().filter(isObject)) {
      for (const name of Object.keys(holder)) {
        if (!taken.some((one) => isReadAs(name, one))) continue;
        this.refuse([...path, name], "propertyNames", "no such argument");
      }
    }
  }

  group(given: unknown, { name, open, fixed, taken }: GroupSplit): Arguments {
    const values = this.object(given, [name], [...open.keys()]);
    const entries = [...open].map(([key, spec]) => {
      const value = memberOf(values, key);
      const others = taken.filter((other) => other !== key);
      if (spec.spreads) this.refuseTaken(value, others, [name, key]);
      return [key, this.value(value, spec, [name, key])];
    });
    return { ...Object.fromEntries(entries), ...fixed };
  }

  private files(value: unknown, path: Path): unknown {
    if (Array.isArray(value))
      return value.map((item, index) => this.files(item, [...path, index]));
    if (typeof value !== "string") return value;
    const expectation = "a file in base64, or as a data: URL in base64";
    return fileOf(value) ?? this.refuse(path, "contentEncoding", expectation);
  }

  body(given: unknown, { spec, fixed, taken, declared }: BodySplit): unknown {
    const path = ["body"];
    const hasFixed = Object.keys(fixed).length > 0;
    if (hasFixed && given !== undefined && !isObject(given))
      return this.refuse(path, "type", "an object");
    if (isObject(given)) {
      const own = declared.filter((name) => !taken.includes(name));
      this.refuseTaken(omit(given, own), taken, path);
      for (const [name, field] of spec.spreads ? Object.entries(given) : [])
        this.refuseTaken(field, taken, [...path, name]);
    }
    const { files = [] } = spec;
    const withFiles = (body: unknown): unknown => {
      if (files === true) return this.files(body, path);
      if (files.length === 0 || !isObject(body)) return body;
      return mapValues(body, (field, name) =>
        files.includes(name) ? this.files(field, [...path, name]) : field,
      );
    };
    if (!hasFixed) return this.value(given, spec, path, withFiles);
    // A closed member of a union may lack a property that is fixed for the others.
    const trial = new ArgumentReader();
    trial.value({ ...(given as Arguments), ...fixed }, spec, path);
    const lacked = trial.issues
      .filter(({ keyword, path }) => CLOSED.test(keyword) && path.length === 2)
      .map(({ path }) => String(path[1]));
    const whole = { ...(given as Arguments), ...omit(fixed, lacked) };
    return this.value(whole, spec, path, withFiles);
  }
}

/** The options of the call that an input asks for. They may be used only where there are no issues. */
export function readArguments(
  input: unknown,
  { groups, body }: Split,
): { readonly options: Input; readonly issues: readonly Issue[] } {
  const reader = new ArgumentReader();
  const offered = groups.filter(({ open }) => open.size > 0);
  const names = [...offered.map(({ name }) => name), ...(body ? ["body"] : [])];
  const given = reader.object(input ?? {}, [], names);
  const options: Arguments = {};
  for (const group of groups) {
    const values = offered.includes(group) ? given[group.name] : undefined;
    options[group.name] = reader.group(values, group);
  }
  if (body) {
    options["body"] = reader.body(given["body"], body);
    options["contentType"] = body.spec.contentType;
  }
  return { options, issues: reader.issues };
}
