// Requests that break one rule each. A value is only proposed here: the schema's own check says whether it breaks it.
import {
  alternativesOf,
  itemOf,
  propertiesOf,
} from "../../../model/alternatives.js";
import type { Parameter } from "../../../model/api.js";
import { wireCheck } from "../../../model/checks/evaluate.js";
import { factsOf } from "../../../model/facts.js";
import { keywordsIn } from "../../../model/keywords.js";
import type { Definitions, Schema } from "../../../model/schema.js";
import { findingsOf } from "../../../runtime/checks/findings.js";
import { isPlainObject, withMembers } from "../../../runtime/mock/objects.js";
import { own } from "../../../runtime/wire/members.js";
import { contentOf, withValue, type Probe, type Requests } from "./requests.js";

const MOST_DEPTH = 3;
/** A longer text or list would test the server's limits, and not its rules. */
const MOST_LENGTH = 2000;
const WRONG_TEXT = "not-valid!";

interface Breach {
  /** The whole parameter or body. */
  readonly value: unknown;
  readonly path: readonly string[];
  readonly keyword: string;
}

function resized(valid: unknown, length: number): unknown[] {
  if (length < 0 || length > MOST_LENGTH) return [];
  if (typeof valid === "string")
    return [valid.padEnd(length, valid.at(-1) ?? "a").slice(0, length)];
  return Array.isArray(valid) && valid.length > 0
    ? [Array.from({ length }, (_, index) => valid[index % valid.length])]
    : [];
}

function withoutDuplicates(breaches: readonly Breach[]): Breach[] {
  const keys = breaches.map(({ path, keyword }) =>
    JSON.stringify([path, keyword]),
  );
  return breaches.filter((_, index) => keys.indexOf(keys[index]!) === index);
}

export class Breaches {
  readonly #definitions: Definitions;
  readonly #requests: Requests;

  constructor(definitions: Definitions, requests: Requests) {
    this.#definitions = definitions;
    this.#requests = requests;
  }

  of(valid: Probe): Probe[] {
    // With another id, or none, a change might reach what is not the run's.
    const parameters = this.#requests
      .parametersOf(valid.operation)
      .filter((one) => !valid.target?.has(one));
    return [
      ...parameters.flatMap((one) => this.#ofParameter(valid, one)),
      ...this.#ofBody(valid),
    ];
  }

  #ofParameter(probe: Probe, parameter: Parameter): Probe[] {
    const { name, schema, required, mediaType } = parameter;
    const subject = `${parameter.in} parameter ${name}`;
    // Never the value of the valid request, which may have come from an answer.
    const valid = this.#requests.valueOf(name, parameter);
    const wrong = this.#within(schema, valid, !mediaType, 0).map((breach) => ({
      ...withValue(probe, parameter, breach.value),
      breach: wordsFor(subject, breach),
    }));
    // An empty list or object is sent as nothing too.
    const check = wireCheck(schema, this.#definitions);
    if (!required || parameter.in === "path" || check([]) || check({}))
      return wrong;
    const lacking = withValue(probe, parameter, undefined);
    return [
      { ...lacking, breach: `without the required ${subject}` },
      ...wrong,
    ];
  }

  #ofBody(probe: Probe): Probe[] {
    const content = contentOf(probe.operation);
    if (!content || !["json", "form", "multipart"].includes(content.format))
      return [];
    const isText = content.format !== "json";
    const wrong = this.#within(content.schema, probe.body, isText, 0)
      // A form is always an object, and cannot say what is deeper than a list.
      .filter(({ path }) => !isText || path.length === 1)
      .map((breach) => ({
        ...probe,
        body: breach.value,
        breach: wordsFor("body", breach),
      }));
    if (!probe.operation.body!.required || isText) return wrong;
    return [
      ...wrong,
      { ...probe, body: undefined, breach: "without the required body" },
    ];
  }

  /** `isText` where the value is sent as text, which has no types. */
  #within(
    schema: Schema,
    valid: unknown,
    isText: boolean,
    depth: number,
  ): Breach[] {
    if (valid === undefined || valid instanceof Blob) return [];
    const check = wireCheck(schema, this.#definitions);
    const fault = (value: unknown): string | undefined => {
      const [first, ...others] = findingsOf(check, value, true);
      return others.length > 0 ? undefined : first?.keyword;
    };
    const mayPassAsText = (value: unknown): boolean =>
      `${value}` === "" ||
      [`${value}`, [value], [`${value}`]].some((read) => check(read));
    const whole = this.#proposals(schema, valid, isText).flatMap((value) => {
      const keyword = !(isText && mayPassAsText(value)) && fault(value);
      return keyword ? [{ value, path: [], keyword }] : [];
    });
    const inner =
      depth < MOST_DEPTH
        ? this.#inMembers(schema, valid, isText, depth + 1)
        : [];
    // Another member of a union may take what this one refuses.
    return withoutDuplicates([
      ...inner.filter(({ value }) => !check(value)),
      ...whole,
    ]);
  }

  #proposals(schema: Schema, valid: unknown, isText: boolean): unknown[] {
    const alternatives = alternativesOf(schema, this.#definitions);
    const pastBounds = alternatives
      .flatMap(({ schemas }) => schemas.flatMap(keywordsIn))
      .flatMap(([{ read, compare, inclusive }, limit]) => {
        if (typeof limit !== "number") return [];
        const step = compare === "lowerBound" ? -1 : 1;
        if (read === "count") return resized(valid, limit + step);
        return [inclusive ? limit : limit + step];
      });
    if (Array.isArray(valid))
      return [
        ...pastBounds,
        ...resized(valid.slice(0, 1), 2),
        ...(isText ? [] : [WRONG_TEXT]),
      ];
    if (isPlainObject(valid)) return isText ? [] : [WRONG_TEXT];
    const listed = alternatives
      .map(({ value }) => value)
      .filter((value) => typeof value === "number");
    return [
      ...pastBounds,
      ...(listed.length > 0 ? [Math.max(...listed) + 1] : []),
      WRONG_TEXT,
      ...(isText ? [] : [1]),
    ];
  }

  #inMembers(
    schema: Schema,
    valid: unknown,
    isText: boolean,
    depth: number,
  ): Breach[] {
    const alternatives = alternativesOf(schema, this.#definitions);
    const list = alternatives.find(({ kind }) => kind === "array");
    if (Array.isArray(valid) && list) {
      const item = itemOf(list, 0);
      const first =
        valid[0] ?? this.#requests.valueOf("item", { schema: item });
      return this.#within(item, first, isText, depth).map((breach) => ({
        ...breach,
        value: [breach.value, ...valid.slice(1)],
        path: ["0", ...breach.path],
      }));
    }
    if (!isPlainObject(valid)) return [];
    const objects = alternatives.filter(({ kind }) => kind === "object");
    const properties =
      objects.length === 1
        ? propertiesOf(objects[0]!)
        : [...factsOf(this.#definitions).properties(schema).values()];
    const changed = (name: string, breach: Breach): Breach => ({
      ...breach,
      value: withMembers(valid, { [name]: breach.value }),
      path: [name, ...breach.path],
    });
    const lacking = { value: undefined, path: [], keyword: "required" };
    const stray = { value: "a", path: [], keyword: "additionalProperties" };
    const isClosed = objects.some(({ schemas }) =>
      schemas.some(
        (one) => one.kind === "object" && one.additional?.kind === "never",
      ),
    );
    return [
      ...properties.flatMap((property) => {
        const { name, required } = property;
        const member =
          own(valid, name) ?? this.#requests.valueOf(name, property);
        const isOmissible =
          !required ||
          (isText && typeof member === "object" && !(member instanceof Blob));
        return [
          ...(isOmissible ? [] : [lacking]),
          ...this.#within(property.schema, member, isText, depth),
        ].map((breach) => changed(name, breach));
      }),
      // In a query, a stray key may pass for a parameter of its own.
      ...(isClosed && !isText ? [changed("undeclared", stray)] : []),
    ];
  }
}

function wordsFor(subject: string, { path, keyword }: Breach): string {
  const place = [subject, ...path].join(".");
  return keyword === "required"
    ? `without the required ${place}`
    : `whose ${place} breaks \`${keyword}\``;
}
