import type { Json } from "../../support/json.js";
import { constrains, keywordsIn } from "../keywords.js";
import type { OwnScalar, TagValue, TypedSchema } from "../schema.js";
import type { Helper } from "./helpers.js";

/**
 * A test of one value, in terms of the runtime's helpers. It is printed as a guard or run as it is, so the
 * generator and its clients cannot disagree.
 */
export type Test =
  /** `helper(value, ...args)` */
  | {
      readonly kind: "call";
      readonly helper: Helper;
      readonly args: readonly Argument[];
    }
  /** `helper(key, value[key], test)` */
  | {
      readonly kind: "property";
      readonly helper: "required" | "optional" | "nullable" | "nullish";
      readonly key: string;
      readonly test: Test;
    }
  | { readonly kind: "guard"; readonly id: string }
  | { readonly kind: "all"; readonly tests: readonly Test[] }
  | { readonly kind: "orNull"; readonly test: Test }
  /**
   * An object's tag picks the test, and a case without values takes all other objects. `untagged` is for an
   * object without the tag, where that may be valid.
   */
  | {
      readonly kind: "switch";
      readonly key: string;
      readonly cases: readonly { values: readonly TagValue[]; test: Test }[];
      readonly untagged?: Test;
    };

export type Argument =
  | Test
  | { readonly kind: "literal"; readonly value: Json }
  | { readonly kind: "scalar"; readonly scalar: OwnScalar }
  | { readonly kind: "pattern"; readonly pattern: RegExp }
  | { readonly kind: "list"; readonly items: readonly Argument[] };

export function call(helper: Helper, ...args: Argument[]): Test {
  return { kind: "call", helper, args };
}

export function constant(value: Json): Argument {
  return { kind: "literal", value };
}

export function pattern(pattern: RegExp): Argument {
  return { kind: "pattern", pattern };
}

export function list(items: readonly Argument[]): Argument {
  return { kind: "list", items };
}

export const ANYTHING = call("isAnything");

/** The tests of a schema's keywords that have a plain value. */
export function keywordTests(schema: TypedSchema): Test[] {
  return keywordsIn(schema).flatMap(([keyword, value]) => {
    const { check, read } = keyword;
    if (!check || !constrains(keyword, value)) return [];
    if (read === "flag") return call(check);
    return call(
      check,
      value instanceof RegExp ? pattern(value) : constant(value),
    );
  });
}

/** The test of an object whose tag no case lists. */
export function defaultCase({
  key,
  cases,
}: Extract<Test, { kind: "switch" }>): Test {
  const index = cases.findIndex(({ values }) => values.length === 0);
  if (index >= 0)
    return call("otherTag", constant(key), constant(index), cases[index]!.test);
  const tags = cases.flatMap(({ values }) => values);
  return call(
    "unknownTag",
    constant(key),
    constant(tags),
    list(cases.map(({ test }) => test)),
  );
}

export function all(...parts: Test[]): Test {
  const tests = parts.flatMap((test) =>
    test.kind === "all" ? test.tests : test === ANYTHING ? [] : [test],
  );
  return tests.length > 1 ? { kind: "all", tests } : (tests[0] ?? ANYTHING);
}

/** Whether every object inherits this key, so that only an own property may count. */
export function isInherited(key: string): boolean {
  return key in Object.prototype;
}
