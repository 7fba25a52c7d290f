// The valid requests of an operation, from the values that mocks are made of.
import type { Content, Parameter } from "../../../model/api.js";
import type { Example, Schema } from "../../../model/schema.js";
import { GROUP_OF } from "../../../runtime/server/endpoint.js";
import type { OperationPlan, Plan } from "../../../plan/plan.js";
import { liveRecipes } from "../../../plan/values/live.js";
import type { Recipes } from "../../../plan/values/recipes.js";
import type { Input } from "../../../runtime/client/call-types.js";
import { buildValue } from "../../../runtime/mock/build.js";
import { MockError } from "../../../runtime/mock/error.js";
import { isRead, type Target } from "./connection.js";

/** A parameter's value. */
export interface Value {
  readonly value: unknown;
  /** The operation whose answer held it. It is then never shown. */
  readonly from?: string | undefined;
}

/** One request. */
export interface Probe {
  readonly operation: OperationPlan;
  readonly values: ReadonlyMap<Parameter, Value>;
  /** For a change, those of them that say what it acts on. */
  readonly target?: ReadonlyMap<Parameter, Value> | undefined;
  readonly body?: unknown;
  /** The rule that it breaks, in words that follow "a request". */
  readonly breach?: string;
  readonly isAnonymous?: boolean;
}

export function withValue(
  probe: Probe,
  parameter: Parameter,
  value: unknown,
): Probe {
  return { ...probe, values: new Map(probe.values).set(parameter, { value }) };
}

export function inputOf({ values, body }: Probe): Input {
  const groups = Object.values(GROUP_OF).map((group) => {
    const members = [...values]
      .filter(([parameter]) => GROUP_OF[parameter.in] === group)
      .map(([{ name }, { value }]) => [name, value]);
    return [group, Object.fromEntries(members)];
  });
  return { ...Object.fromEntries(groups), body };
}

/** The content that a request is sent with. `fetch` cannot give a GET any. */
export function contentOf({
  method,
  body,
}: OperationPlan): Content | undefined {
  return isRead(method) && !body?.required ? undefined : body?.contents[0];
}

export class Requests {
  readonly #recipes: Recipes;
  readonly #seed: number;
  /** Each as its place and its name, in lower case. */
  readonly #credentials: readonly string[];

  constructor(
    { api, schemes }: Plan,
    { headers, query }: Target,
    seed: number,
  ) {
    const { definitions } = api;
    this.#recipes = liveRecipes(definitions, (id) => definitions.get(id)!.name);
    this.#seed = seed;
    this.#credentials = [
      "header authorization",
      ...headers.map(([name]) => `header ${name}`),
      ...query.map(([name]) => `query ${name}`),
      ...schemes.flatMap((one) =>
        one.kind === "apiKey" ? `${one.in} ${one.parameter}` : [],
      ),
    ].map((key) => key.toLowerCase());
  }

  /** Those that verify gives values. A credential that is also declared as a parameter is the user's to give. */
  parametersOf({ parameters }: OperationPlan): Parameter[] {
    return parameters.filter(
      (one) =>
        !this.#credentials.includes(`${one.in} ${one.name}`.toLowerCase()),
    );
  }

  /** A valid value, or `undefined` where none is found. With seed 0 it is an example, or else the plainest one. */
  valueOf(
    name: string,
    { schema, examples }: { schema: Schema; examples?: readonly Example[] },
  ): unknown {
    const seed = this.#seed;
    const options = {
      subject: name,
      seed,
      ...(seed === 0 && { minimal: { name } }),
    };
    try {
      return buildValue([this.#recipes.checked(schema, examples)], options);
    } catch (error) {
      if (error instanceof MockError) return undefined;
      throw error;
    }
  }

  /** The request that has what is required, or why there is none. */
  least(
    operation: OperationPlan,
    known: ReadonlyMap<Parameter, Value>,
  ): Probe | string {
    const values = new Map(known);
    for (const parameter of this.parametersOf(operation)) {
      if (!parameter.required || values.has(parameter)) continue;
      const value = this.valueOf(parameter.name, parameter);
      if (value === undefined)
        return `the parameter ${parameter.name} needs an example`;
      values.set(parameter, { value });
    }
    const content = contentOf(operation);
    const body = content && this.valueOf("body", content);
    if (body === undefined)
      return operation.body?.required
        ? "the body needs an example"
        : { operation, values };
    return {
      operation,
      values,
      body: content!.format === "lines" ? [body] : body,
    };
  }

  /** A read with its optional query too, which may bring out other parts of an answer. */
  fuller(probe: Probe): Probe[] {
    const added = this.parametersOf(probe.operation).filter(
      (one) => one.in === "query" && !probe.values.has(one),
    );
    if (!isRead(probe.operation.method) || added.length === 0) return [];
    return [
      added.reduce(
        (fuller, one) => withValue(fuller, one, this.valueOf(one.name, one)),
        probe,
      ),
    ];
  }
}
