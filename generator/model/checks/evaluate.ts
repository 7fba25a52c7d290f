import type { Definitions, Schema } from "../schema.js";
import { isObject } from "../../runtime/checks/checks.js";
import { own } from "../../runtime/checks/objects.js";
import { tagged } from "../../runtime/checks/tags.js";
import type { Check } from "../../runtime/checks/walk.js";
import { HELPERS } from "./helpers.js";
import { Planner } from "./planner.js";
import type { Form } from "./scalars.js";
import { standInScalar } from "./stand-in.js";
import { defaultCase, type Argument, type Test } from "./test.js";

type Members = Record<string, unknown>;

/** Runs tests as their printed form would. */
class Evaluator {
  readonly planner: Planner;
  private readonly definitions: Definitions;
  private readonly guards = new Map<string, Check>();

  constructor(definitions: Definitions, form: Form) {
    this.definitions = definitions;
    this.planner = new Planner(definitions, form);
  }

  checkOf(test: Test): Check {
    switch (test.kind) {
      case "call": {
        const run = HELPERS[test.helper];
        const args = test.args.map((argument) => this.valueOf(argument));
        return (value) => run(value, ...args);
      }
      case "property": {
        const check = this.checkOf(test.test);
        return (value) =>
          HELPERS[test.helper](
            test.key,
            own(value as Members, test.key),
            check,
          );
      }
      case "guard":
        return (value) => this.guard(test.id)(value);
      case "all": {
        const checks = test.tests.map((part) => this.checkOf(part));
        return (value) => checks.every((check) => check(value));
      }
      case "orNull": {
        const check = this.checkOf(test.test);
        return (value) => value === null || check(value);
      }
      case "switch":
        return this.switchCheck(test);
    }
  }

  private switchCheck(choice: Extract<Test, { kind: "switch" }>): Check {
    const { key, cases, untagged } = choice;
    const checks = new Map<unknown, Check>();
    for (const { values, test } of cases) {
      const check = this.checkOf(test);
      for (const tag of values) checks.set(tag, check);
    }
    let otherwise: Check | undefined;
    if (untagged) checks.set(undefined, this.checkOf(untagged));
    return (value) => {
      if (!isObject(value)) return false;
      const check = checks.get(tagged(key, own(value, key)));
      if (check) return check(value);
      // Made only when needed, since it holds each member again, which would double with each nested union.
      otherwise ??= this.checkOf(defaultCase(choice));
      return otherwise(value);
    };
  }

  private guard(id: string): Check {
    const check =
      this.guards.get(id) ??
      this.checkOf(this.planner.definitionTest(this.definitions.get(id)!, id));
    this.guards.set(id, check);
    return check;
  }

  private valueOf(argument: Argument): unknown {
    switch (argument.kind) {
      case "literal":
        return argument.value;
      case "scalar":
        return standInScalar(argument.scalar);
      case "pattern":
        return argument.pattern;
      case "list":
        return argument.items.map((item) => this.valueOf(item));
      default:
        return this.checkOf(argument);
    }
  }
}

function checksIn(
  form: Form,
  rules: "testOf" | "writtenTestOf" = "testOf",
): (schema: Schema, definitions: Definitions) => Check {
  const evaluators = new WeakMap<Definitions, Evaluator>();
  return (schema, definitions) => {
    const evaluator =
      evaluators.get(definitions) ?? new Evaluator(definitions, form);
    evaluators.set(definitions, evaluator);
    return evaluator.checkOf(evaluator.planner[rules](schema));
  };
}

/** The generated guard's verdict, for a value as JSON carries it: dates as text, and every integer a number. */
export const wireCheck = checksIn("wire");

/** As `wireCheck`, whatever `enums` and `unions` have opened. */
export const writtenWireCheck = checksIn("wire", "writtenTestOf");

/** The generated guard's verdict, for a value as the program holds it: with its `Date`s, `bigint`s and `Blob`s. */
export const programCheck = checksIn("program");
