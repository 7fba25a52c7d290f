// What earlier answers tell of the things that exist on the server. It is kept in memory only.
import type { Parameter } from "../../../model/api.js";
import { wireCheck } from "../../../model/checks/evaluate.js";
import type { Schema } from "../../../model/schema.js";
import type { OperationPlan, Plan } from "../../../plan/plan.js";
import { quoted } from "../../../support/diagnostics/printable.js";
import { isRecord } from "../../../support/json.js";
import { wordsOf } from "../../../support/words.js";
import { UsageError } from "../../terminal/usage-error.js";
import { isRead } from "./connection.js";
import type { Answered } from "./exchange.js";
import { linkedValues } from "./links.js";
import type { Owned } from "./owned.js";
import type { Probe, Requests, Value } from "./requests.js";
import {
  fieldsOf,
  fitting,
  IDENTIFIERS,
  locatedBy,
  plain,
  shapeOf,
  typedAs,
  variablesOf,
  type Fields,
  type Variable,
} from "./things.js";

/** How many sets of values an operation is tried with. */
const MOST_TRIES = 4;

/** Names that do not say what they are the name of. */
const VAGUE = /^(id|index|number|slug|name|key|code|uuid|path)$/;

/** An object that an answer held. */
interface Thing {
  readonly fields: Fields;
  /** The shape of the path that gave it. */
  readonly source: string;
  readonly from: string;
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
  readonly #owned: Owned;
  /** What a POST has answered comes first. */
  readonly #things: Thing[] = [];
  readonly #linked = new Map<Parameter, Value>();
  /** The value that has led to a success, by the shape of the path up to its variable. */
  readonly #proven = new Map<string, Value>();

  constructor(
    plan: Plan,
    requests: Requests,
    given: ReadonlyMap<Parameter, Value>,
    owned: Owned,
  ) {
    this.#owned = owned;
    this.#given = given;
    this.#plan = plan;
    this.#requests = requests;
  }

  learn(probe: Probe, answer: Answered): void {
    const { path, method, names } = probe.operation;
    const from = names.call;
    const location = locatedBy(answer);
    const things = [
      ...objectsIn(answer.data),
      ...(location ? [{ id: location.id }] : []),
    ].map((object) => ({
      fields: fieldsOf(object),
      source: shapeOf(path),
      from,
    }));
    if (method === "POST") this.#things.unshift(...things);
    else this.#things.push(...things);
    for (const { parameter, before } of variablesOf(probe.operation)) {
      if (!this.#proven.has(before))
        this.#proven.set(before, probe.values.get(parameter)!);
    }
    for (const [parameter, value] of linkedValues(probe, answer, this.#plan)) {
      if (!isRead(method) || !this.#linked.has(parameter))
        this.#linked.set(parameter, { value, from });
    }
  }

  /** The sets of values to try for an operation's path, and for what a link gives it. Each holds the `fixed` ones. */
  valuesFor(
    operation: OperationPlan,
    fixed?: ReadonlyMap<Parameter, Value>,
  ): Map<Parameter, Value>[] {
    const variables = variablesOf(operation);
    const choices = this.#requests.parametersOf(operation).map((parameter) => {
      const given = fixed?.get(parameter) ?? this.#given.get(parameter);
      if (given) return [[parameter, given] as const];
      const variable = variables.find((one) => one.parameter === parameter);
      const proposed = variable
        ? this.#inPath(variable, isRead(operation.method))
        : [this.#linked.get(parameter)];
      return fitting(proposed, parameter, this.#plan).map(
        (value) => [parameter, value] as const,
      );
    });
    return combinations(choices.filter(({ length }) => length > 0)).map(
      (row) => new Map(row),
    );
  }

  #inPath(
    { parameter, before }: Variable,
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
      fitting(proposed.flat(), parameter, this.#plan).slice(0, 2);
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
    const proven = fitting([this.#proven.get(before)], parameter, this.#plan);
    // What is added goes under what the run has made, where it has made any.
    const made = this.#owned.namesAfter(before);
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
  #identifiers(fields: Fields, schema: Schema): unknown[] {
    const check = wireCheck(schema, this.#plan.api.definitions);
    return IDENTIFIERS.map((key) => fields.get(key)).sort(
      (a, b) => +check(b) - +check(a),
    );
  }
}
