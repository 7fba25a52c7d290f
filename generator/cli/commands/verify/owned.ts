// What a run may change or delete: what it has created, and what `--param` names. Where in doubt, it may not.
import type { Parameter } from "../../../model/api.js";
import { resourceSegments } from "../../../model/operation-words.js";
import type { OperationPlan, Plan } from "../../../plan/plan.js";
import { SAFE_METHODS } from "../../../runtime/client/transport/retry.js";
import { isRecord } from "../../../support/json.js";
import { wordsOf } from "../../../support/words.js";
import type { Answered } from "./exchange.js";
import { linkedValues } from "./links.js";
import type { Probe, Value } from "./requests.js";
import {
  fieldsOf,
  fitting,
  IDENTIFIERS,
  locatedBy,
  plain,
  shapeOf,
  variablesOf,
  type Fields,
  type Variable,
} from "./things.js";

/** By these, a POST says that it acts on what is there. */
const CHANGING_WORD =
  /^(archive|cancel|clear|delete|destroy|disable|drop|edit|erase|flush|logout|merge|modify|move|overwrite|patch|prune|purge|put|remove|rename|replace|reset|restore|revoke|rollback|rotate|save|set|terminate|truncate|update|upsert|wipe)$/i;

/** By these, as in `getOrCreateTag`, a POST says that it may answer with what was there. */
const MAY_FIND = /^(ensure|fetch|find|get|lookup|search)$/i;

/** A `code` is as often an envelope's status. */
const SURE_IDENTIFIERS = IDENTIFIERS.filter((key) => key !== "code");

/** A thing that a POST has created. */
interface Creation {
  /** The last segment of its list: `pets`. */
  readonly noun: string;
  readonly fields: Fields;
  readonly from: string;
}

/** Where one of those is. */
interface Address {
  /** The shape of the path up to its last variable. */
  readonly before: string;
  /** Of every variable, since an id may be another thing's under another parent. */
  readonly values: readonly Value[];
}

function nounOf({ path }: OperationPlan): string {
  return resourceSegments(path.split("?")[0]!).findLast(Boolean) ?? "";
}

function lastWordOf(name: string): string {
  return plain(wordsOf(name).at(-1) ?? "");
}

function singular(noun: string): string {
  return plain(noun).replace(/s$/, "");
}

/** The fields that name an item of a list. Any other id may be its owner's, or the request's. */
function namingKeys(noun: string, items: readonly Parameter[]): string[] {
  return [
    ...SURE_IDENTIFIERS,
    `${singular(noun)}id`,
    ...items.flatMap(({ name }) => [plain(name), lastWordOf(name)]),
  ];
}

function endsInVariable({ path }: OperationPlan): boolean {
  return shapeOf(path).endsWith("{}");
}

function declaresCreated({ successes }: OperationPlan): boolean {
  return successes.some(({ status }) => status === 201);
}

/** The thing that an answer is, or that its envelope holds. Other objects in it may be older. */
function thingIn(data: unknown, noun: string): Fields {
  if (!isRecord(data)) return new Map();
  const fields = fieldsOf(data);
  if (SURE_IDENTIFIERS.some((key) => fields.has(key))) return fields;
  const held = ["data", "result", singular(noun)]
    .map((key) => fields.get(key))
    .find(isRecord);
  return held ? fieldsOf(held) : fields;
}

/** Without a 201, only an id that the server has chosen shows that a thing is new. */
function isNew(
  thing: Fields,
  keys: readonly string[],
  { operation, body }: Probe,
  status: number,
): boolean {
  if (status === 201 || declaresCreated(operation)) return status === 201;
  if (wordsOf(operation.id ?? "").some((word) => MAY_FIND.test(word)))
    return false;
  const sent = fieldsOf(isRecord(body) ? body : {});
  return keys.some(
    (key) =>
      /(id|^number)$/.test(key) &&
      !sent.has(key) &&
      ["string", "number"].includes(typeof thing.get(key)),
  );
}

/** Whether two objects have one of the keys in common, and differ in no scalar. */
function isSameThing(a: Fields, b: Fields, keys: readonly string[]): boolean {
  const shared = [...a.keys()].filter(
    (key) => b.has(key) && typeof a.get(key) !== "object",
  );
  return (
    shared.some((key) => keys.includes(key)) &&
    shared.every((key) => a.get(key) === b.get(key))
  );
}

export class Owned {
  readonly #plan: Plan;
  readonly #given: ReadonlyMap<Parameter, Value>;
  readonly #variables: readonly Variable[];
  readonly #creations: Creation[] = [];
  readonly #addresses: Address[] = [];

  constructor(plan: Plan, given: ReadonlyMap<Parameter, Value>) {
    this.#plan = plan;
    this.#given = given;
    this.#variables = plan.operations.flatMap(variablesOf);
  }

  /** Whether an operation may overwrite or delete. A POST that adds to a list does not. */
  changes(operation: OperationPlan): boolean {
    const { method, id = "" } = operation;
    if (method !== "POST") return !SAFE_METHODS.includes(method);
    const words = [...wordsOf(id).slice(0, 1), ...wordsOf(nounOf(operation))];
    if (
      endsInVariable(operation) ||
      words.some((word) => CHANGING_WORD.test(word))
    )
      return true;
    const isList =
      declaresCreated(operation) || this.#itemsOf(operation).length > 0;
    return !isList && variablesOf(operation).length > 0;
  }

  /** Takes note of a success. */
  learn(probe: Probe, answer: Answered): void {
    const { operation } = probe;
    const noun = nounOf(operation);
    const fields = thingIn(answer.data, noun);
    const variables = variablesOf(operation);
    const values = variables.map(({ parameter }) =>
      probe.values.get(parameter)!,
    );
    if (operation.method === "GET" && endsInVariable(operation)) {
      const { before, parameter } = variables.at(-1)!;
      const keys = namingKeys(noun, [parameter]);
      const isOwn = this.#creations.some(
        (one) => one.noun === noun && isSameThing(one.fields, fields, keys),
      );
      if (isOwn) this.#addresses.push({ before, values });
    }
    if (operation.method !== "POST" || this.changes(operation)) return;
    const keys = namingKeys(noun, this.#itemsOf(operation));
    if (!isNew(fields, keys, probe, answer.status)) return;
    const creation = { noun, fields, from: operation.names.call };
    this.#creations.push(creation);
    const name = this.#nameOf(creation, probe, answer);
    if (name)
      this.#addresses.push({
        before: shapeOf(operation.path),
        values: [...values, name],
      });
  }

  /** The names of what the run has created in a list. */
  namesAfter(before: string): Value[] {
    return this.#addresses
      .filter((address) => address.before === before)
      .map(({ values }) => values.at(-1)!);
  }

  /** The values that say what a change acts on, or why it has nothing to act on. */
  targetOf(operation: OperationPlan): Map<Parameter, Value> | string {
    const variables = variablesOf(operation);
    const naming =
      variables.length > 0
        ? variables.map(({ parameter }) => parameter)
        : operation.parameters.filter(
            (one) =>
              one.in === "query" &&
              one.required &&
              IDENTIFIERS.includes(lastWordOf(one.name)),
          );
    if (naming.length === 0)
      return "it would change or delete data that this run did not create";
    const addresses = this.#addresses.filter(
      ({ before, values }) => variables[values.length - 1]?.before === before,
    );
    for (const own of [[], ...addresses.map(({ values }) => values)]) {
      const values = naming.map((one, index) =>
        index < own.length
          ? fitting([own[index]], one, this.#plan)[0]
          : this.#given.get(one),
      );
      if (values.every((value) => value !== undefined))
        return new Map(naming.map((one, index) => [one, values[index]!]));
    }
    const lacking = naming
      .filter((one) => !this.#given.has(one))
      .map(({ name }) => name);
    return `this run created nothing for it to change or delete; name what it may with --param ${lacking.map((name) => `${name}=VALUE`).join(" --param ")}`;
  }

  /** The variables that name an item of the list to which an operation posts. */
  #itemsOf({ path }: OperationPlan): Parameter[] {
    const list = shapeOf(path);
    return this.#variables
      .filter(({ before }) => before === list)
      .map(({ parameter }) => parameter);
  }

  /** By a link, a field that is called as the variable is, or `Location`. A likely field is not enough: a read must confirm that. */
  #nameOf(
    { noun, fields, from }: Creation,
    probe: Probe,
    answer: Answered,
  ): Value | undefined {
    const linked = new Map(linkedValues(probe, answer, this.#plan));
    const location = locatedBy(answer);
    const [first] = this.#itemsOf(probe.operation).flatMap((parameter) => {
      const names = [
        linked.get(parameter),
        fields.get(plain(parameter.name)),
        location?.list === noun ? location.id : undefined,
        fields.get(lastWordOf(parameter.name)),
      ];
      return fitting(
        names.map((value) => ({ value, from })),
        parameter,
        this.#plan,
      );
    });
    return first;
  }
}
