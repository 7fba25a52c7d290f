import { factsOf, type Facts } from "../facts.js";
import { flagBitsOf, openedEnum } from "../open-enum.js";
import {
  OF_TYPE,
  withoutNull,
  type ConditionalSchema,
  type Definition,
  type Definitions,
  type EnumSchema,
  type Schema,
  type Tag,
  type UnevaluatedSchema,
  type UnionSchema,
} from "../schema.js";
import { holdsWithin } from "../inventory.js";
import { arrayTest, objectTest } from "./containers.js";
import { Forks } from "./forks.js";
import { enumTest, numberTest, stringTest, type Form } from "./scalars.js";
import { all, ANYTHING, call, constant, list, type Test } from "./test.js";

function isCall(test: Test, helper: string): boolean {
  return test.kind === "call" && test.helper === helper;
}

/** Decides how each schema is tested. */
export class Planner {
  private readonly forks: Forks;
  private readonly facts: Facts;
  private readonly form: Form;
  private readonly definitions: Definitions;
  private readonly keepsWritten: boolean;
  private holdsOpened: ((schema: Schema) => boolean) | undefined;

  /** Without `keepsWritten`, tests are smaller, and `writtenTestOf` must not be used. */
  constructor(definitions: Definitions, form: Form, keepsWritten = true) {
    this.definitions = definitions;
    this.keepsWritten = keepsWritten;
    this.forks = new Forks(definitions);
    this.facts = factsOf(definitions);
    this.form = form;
  }

  /** `key` tells this definition from the others at run time. */
  definitionTest(definition: Definition, key: string): Test {
    const test = this.testOf(definition.schema);
    return this.forks.areNestedIn(definition.schema)
      ? call("remember", constant(key), test)
      : test;
  }

  /** The test by the spec's own rules, whatever `enums` and `unions` have opened. */
  writtenTestOf(schema: Schema): Test {
    this.holdsOpened ??= holdsWithin(
      this.definitions,
      ({ written }) => written !== undefined,
    );
    const test = this.testOf(schema);
    return this.holdsOpened(schema) ? call("asWritten", test) : test;
  }

  readonly testOf = (schema: Schema): Test => {
    const test = this.testByKind(schema);
    return schema.written && this.keepsWritten
      ? call("opened", this.testOf(schema.written), test)
      : test;
  };

  private testByKind(schema: Schema): Test {
    switch (schema.kind) {
      case "unknown":
        return ANYTHING;
      case "never":
        return call("isNothing");
      case "null":
        return call("isNull");
      case "boolean":
        return call("isBoolean");
      case "binary":
        return this.form === "wire" ? ANYTHING : call("isBlob");
      case "string":
        return stringTest(schema, this.form);
      case "number":
        return numberTest(schema, this.form);
      case "enum":
        return schema.open ? this.openEnumTest(schema) : enumTest(schema);
      case "array":
        return arrayTest(schema, this.testOf);
      case "object":
        return objectTest(schema, this.testOf);
      case "typeless":
        return all(
          ...schema.members.map((member) =>
            call(
              "ifType",
              this.testOf(OF_TYPE[member.kind]),
              this.testOf(member),
            ),
          ),
        );
      case "ref":
        return { kind: "guard", id: schema.id };
      case "union":
        return this.unionTest(schema);
      case "intersection":
        return all(...schema.members.map(this.testOf));
      case "not":
        return call("not", this.testOf(schema.schema));
      case "conditional":
        return this.conditionalTest(schema);
      case "unevaluated":
        return this.unevaluatedTest(schema);
    }
  }

  private openEnumTest(schema: EnumSchema): Test {
    const bits = flagBitsOf(schema);
    if (bits === undefined) return this.testOf(openedEnum(schema));
    const flags = all(call("isInteger"), call("withinFlags", constant(bits)));
    return schema.values.includes(null)
      ? { kind: "orNull", test: flags }
      : flags;
  }

  private conditionalTest(schema: ConditionalSchema): Test {
    const condition = this.testOf(schema.if);
    const then = this.testOf(schema.then);
    const otherwise = this.testOf(schema.else);
    if (otherwise === ANYTHING) return call("when", condition, then);
    if (then === ANYTHING) return call("unless", condition, otherwise);
    return call("ifElse", condition, then, otherwise);
  }

  private unionTest(schema: UnionSchema): Test {
    if (
      !schema.exclusive &&
      schema.members.some(({ kind }) => kind === "unknown")
    )
      return ANYTHING;
    const rest = withoutNull(schema);
    if (rest) return { kind: "orNull", test: this.testOf(rest) };
    const tests = schema.members.map(this.testOf);
    if (tests.length === 1) return tests[0]!;
    // Common in ids and error paths, where it spares a small client the code that explains unions.
    if (
      tests.length === 2 &&
      ["isString", "isInteger"].every((helper) =>
        tests.some((test) => isCall(test, helper)),
      )
    ) {
      return call("isStringOrInteger");
    }
    const loose =
      schema.wasExclusive && this.keepsWritten ? "openedOneOf" : "anyOf";
    const tried = call(schema.exclusive ? "oneOf" : loose, ...tests);
    if (!schema.tag) return tried;
    const cases = tests.map((test, index) => ({
      values: schema.tag!.values[index]!,
      test,
    }));
    return {
      kind: "switch",
      key: schema.tag.property,
      cases,
      untagged: this.requiresTag(schema, schema.tag) ? undefined : tried,
    };
  }

  private requiresTag(
    { members }: UnionSchema,
    { property, values }: Tag,
  ): boolean {
    return members.every(
      (member, index) =>
        values[index]!.length === 0 ||
        this.facts.properties(member).get(property)?.required,
    );
  }

  private unevaluatedTest({
    of,
    schema,
    evaluations,
  }: UnevaluatedSchema): Test {
    const lists = evaluations.map(({ when, keys, items }) =>
      list([when, keys, ...(items ? [items] : [])].map(this.testOf)),
    );
    return call(
      "ifType",
      this.testOf(OF_TYPE[of]),
      call("unevaluated", this.testOf(schema), ...lists),
    );
  }
}
