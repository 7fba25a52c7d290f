// What earlier answers tell of the things that exist on the server. It is kept in memory only.
import type { Parameter } from "../../../model/api.js";
import { wireCheck } from "../../../model/checks/evaluate.js";
import type { Schema } from "../../../model/schema.js";
import type { OperationPlan, Plan } from "../../../plan/plan.js";
import { asBoolean, asNumber } from "../../../runtime/wire/scalars.js";
import { parseTemplate } from "../../../runtime/wire/templates.js";
import { quoted } from "../../../support/diagnostics/printable.js";
import { isRecord } from "../../../support/json.js";
import { wordsOf } from "../../../support/words.js";
import { UsageError } from "../../terminal/usage-error.js";
import { isRead } from "./connection.js";
import type { Answered } from "./exchange.js";
import { linkedValues } from "./links.js";
import type { Probe, Requests, Value } from "./requests.js";

/** How many sets of values an operation is tried with. */
const MOST_TRIES = 4;
/** The fields that may name a thing in a path, the likeliest first. */
const IDENTIFIERS =
  "id number slug username login name key code uuid sha path".split(" ");

/** Names that do not say what they are the name of. */
const VAGUE = /^(id|index|number|slug|name|key|code|uuid|path)$/;

/** An object that an answer held. */
interface Thing {
  /** By their names in lower case, without separators. */
  readonly fields: ReadonlyMap<string, unknown>;
  /** The shape of the path that gave it. */
  readonly source: string;
  readonly from: string;
  /** Whether this run has made it. */
  readonly isOwn: boolean;
}

function plain(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d]/g, "");
}

function fieldsOf(object: object): Thing["fields"] {
  return new Map(
    Object.entries(object).map(([key, value]) => [plain(key), value]),
  );
}

/** A path without the names of its variables. */
function shapeOf(texts: readonly string[]): string {
  return texts.join("{}").replace(/\/$/, "");
}

/** The first item of a list, and what an envelope holds. An item that is a scalar is taken for an id. */
function objectsIn(data: unknown, depth = 2): Record<string, unknown>[] {
  if (Array.isArray(data))
    return data
      .slice(0, 1)
      .map((item) => (isRecord(item) ? item : { id: item }));
  if (!isRecord(data) || depth < 0) return [];
  return [
    data,
    ...Object.values(data).flatMap((one) => objectsIn(one, depth - 1)),
  ];
}

/** What has been created may be named only by the end of its `Location`. */
function locatedBy({ status, headers }: Answered): { id: string }[] {
  const [, id] = /\/([\w.~-]+)\/?$/.exec(headers.get("location") ?? "") ?? [];
  return status === 201 && id ? [{ id }] : [];
}

/** Every way to take one of each list, those of early choices first. */
function combinations<T>(lists: readonly (readonly T[])[]): T[][] {
  const costOf = (row: readonly T[]): number =>
    row.reduce((sum, one, index) => sum + lists[index]!.indexOf(one), 0);
  return lists.reduce<T[][]>(
    (rows, list) =>
      rows
        .flatMap((row) => list.map((one) => [...row, one]))
        .sort((a, b) => costOf(a) - costOf(b))
        .slice(0, MOST_TRIES),
    [[]],
  );
}

/** The value in the type that a schema has for it; `undefined` where it does not fit. */
function typedAs(value: unknown, schema: Schema, { api }: Plan): unknown {
  const check = wireCheck(schema, api.definitions);
  const text = String(value);
  return [value, text, asNumber(text), asBoolean(text)].find(
    (form) => form !== undefined && check(form),
  );
}

/** The values of `--param`. Each is for every parameter of its name that takes it. */
export function givenValues(
  flags: readonly string[],
  plan: Plan,
): Map<Parameter, Value> {
  const parameters = plan.operations.flatMap((one) => one.parameters);
  const entries = flags.flatMap((flag) => {
    const [name = "", text] = flag.split(/=(.*)/s);
    const taken = parameters.flatMap((one) => {
      const value =
        one.name === name && text !== undefined
          ? typedAs(text, one.schema, plan)
          : undefined;
      return value === undefined ? [] : [[one, { value }] as const];
    });
    if (taken.length > 0) return taken;
    throw new UsageError(
      `No parameter named ${quoted(name)} takes that value. Write --param as NAME=VALUE.`,
    );
  });
  return new Map(entries);
}

export class Known {
  readonly #plan: Plan;
  readonly #requests: Requests;
  readonly #given: ReadonlyMap<Parameter, Value>;
  /** What this run has created comes first, so that it is changed and deleted before anything else. */
  readonly #things: Thing[] = [];
  readonly #linked = new Map<Parameter, Value>();
  /** The value that has led to a success, by the shape of the path up to its variable. */
  readonly #proven = new Map<string, Value>();

  constructor(
    plan: Plan,
    requests: Requests,
    given: ReadonlyMap<Parameter, Value>,
  ) {
    this.#given = given;
    this.#plan = plan;
    this.#requests = requests;
  }

  learn(probe: Probe, answer: Answered): void {
    const { path, method, parameters, names } = probe.operation;
    const { texts, names: variables } = parseTemplate(path);
    const from = names.call;
    const isOwn = method === "POST";
    const things = [...objectsIn(answer.data), ...locatedBy(answer)].map(
      (object) => ({
        fields: fieldsOf(object),
        source: shapeOf(texts),
        from,
        isOwn,
      }),
    );
    if (isOwn) this.#things.unshift(...things);
    else this.#things.push(...things);
    variables.forEach((name, index) => {
      const parameter = parameters.find(
        (one) => one.in === "path" && one.name === name,
      )!;
      const before = shapeOf(texts.slice(0, index + 1));
      if (!this.#proven.has(before))
        this.#proven.set(before, probe.values.get(parameter)!);
    });
    for (const [parameter, value] of linkedValues(probe, answer, this.#plan)) {
      if (!isRead(method) || !this.#linked.has(parameter))
        this.#linked.set(parameter, { value, from });
    }
  }

  /** The sets of values to try for an operation's path, and for what a link gives it. */
  valuesFor(operation: OperationPlan): Map<Parameter, Value>[] {
    const { texts, names } = parseTemplate(operation.path);
    const choices = this.#requests.parametersOf(operation).map((parameter) => {
      const given = this.#given.get(parameter);
      if (given) return [[parameter, given] as const];
      const before = shapeOf(texts.slice(0, names.indexOf(parameter.name) + 1));
      const proposed =
        parameter.in === "path"
          ? this.#inPath(parameter, before, isRead(operation.method))
          : [this.#linked.get(parameter)];
      return this.#fitting(proposed, parameter).map(
        (value) => [parameter, value] as const,
      );
    });
    return combinations(choices.filter(({ length }) => length > 0)).map(
      (row) => new Map(row),
    );
  }

  /** `before` is the shape of the path up to the variable, which is as a rule that of its list. */
  #inPath(
    parameter: Parameter,
    before: string,
    onlyReads: boolean,
  ): (Value | undefined)[] {
    const { name, examples, schema } = parameter;
    const words = wordsOf(name).map(plain);
    const isVague = VAGUE.test(plain(name));
    const noun = isVague
      ? plain(before.split("/").at(-1)!).replace(/s$/, "")
      : words[0]!;
    const listed = this.#things.filter(({ source }) => source === before);
    const alike = this.#things.filter(
      ({ source }) => noun && plain(source.split("/").at(-1)!).startsWith(noun),
    );
    const best = (...proposed: Value[][]): Value[] =>
      this.#fitting(proposed.flat(), parameter).slice(0, 2);
    const named = (things: readonly Thing[], ...keys: string[]): Value[] =>
      things.flatMap(({ fields, from }) =>
        keys
          .map((key) => fields.get(key))
          .flatMap((one) =>
            isRecord(one) ? this.#identifiers(fieldsOf(one), schema) : [one],
          )
          .map((value) => ({ value, from })),
      );
    const identifying = (things: readonly Thing[]): Value[] =>
      things.flatMap((thing) => [
        ...named([thing], plain(name), words.at(-1) ?? ""),
        ...this.#identifiers(thing.fields, schema).map((value) => ({
          value,
          from: thing.from,
        })),
      ]);
    const linked = this.#linked.get(parameter);
    const proven = this.#fitting([this.#proven.get(before)], parameter);
    // A write keeps to what the run has made in this list, whatever else a link or a read has named.
    const own = listed.filter(({ isOwn }) => isOwn);
    const made = [linked, ...proven, ...best(identifying(own))].filter((one) =>
      own.some(({ from }) => from === one?.from),
    );
    if (made.length > 0 && !onlyReads) return made;
    if (proven.length > 0) return [linked, ...proven];

    const built = { value: this.#requests.valueOf(name, parameter) };
    return [
      ...made,
      linked,
      ...best(identifying(listed)),
      examples.length > 0 || schema.notes?.examples ? built : undefined,
      ...best(
        isVague ? [] : named(this.#things, plain(name)),
        identifying(alike),
      ),
      built,
    ];
  }

  /** Where a path takes text, a name is likelier than a number. */
  #identifiers(fields: Thing["fields"], schema: Schema): unknown[] {
    const check = wireCheck(schema, this.#plan.api.definitions);
    return IDENTIFIERS.map((key) => fields.get(key)).sort(
      (a, b) => +check(b) - +check(a),
    );
  }

  /** The distinct values that the parameter takes, each in the type that it has there. */
  #fitting(
    proposed: readonly (Value | undefined)[],
    { schema }: Parameter,
  ): Value[] {
    const distinct = new Map<unknown, Value>();
    for (const { value, from } of proposed.filter((one) => one !== undefined)) {
      if (value === undefined || value === null || value === "") continue;
      // An answer's id is text or a whole number. One that was rounded names another thing.
      if (from && typeof value !== "string" && !Number.isSafeInteger(value))
        continue;
      const fitting = typedAs(value, schema, this.#plan);
      if (fitting !== undefined && !distinct.has(fitting))
        distinct.set(fitting, { value: fitting, from });
    }
    return [...distinct.values()];
  }
}
