import type { PerApplicator } from "../keywords.js";
import {
  withoutNull,
  type ArraySchema,
  type ObjectSchema,
  type Property,
  type Schema,
} from "../schema.js";
import { tupleLengthOf } from "../tuples.js";
import {
  all,
  ANYTHING,
  call,
  constant,
  keywordTests,
  list,
  pattern,
  type Test,
} from "./test.js";

type TestOf = (schema: Schema) => Test;

/** A length that the type states is no mere bound: a program would read an item that is not there. */
function arrayKeywordTests(schema: ArraySchema): Test[] {
  const { minItems = 0, maxItems, ...others } = schema;
  const hasBounds = minItems > 0 || maxItems !== undefined;
  if (!hasBounds || tupleLengthOf(schema) === undefined)
    return keywordTests(schema);
  const bounds = maxItems === undefined ? [minItems] : [minItems, maxItems];
  return [
    call("tupleLength", ...bounds.map(constant)),
    ...keywordTests(others),
  ];
}

export function arrayTest(schema: ArraySchema, testOf: TestOf): Test {
  const { prefix, contains } = schema;
  const rest = testOf(schema.items);
  const counts = [contains?.min, contains?.max]
    .filter((count) => count !== undefined)
    .map(constant);
  const isTuple = prefix.length > 0;
  const tests: PerApplicator<"array", Test> = {
    items:
      isTuple || rest === ANYTHING ? call("isArray") : call("isArrayOf", rest),
    prefix: isTuple
      ? call("tupleItems", list(prefix.map(testOf)), rest)
      : ANYTHING,
    contains: contains
      ? call("contains", testOf(contains.schema), ...counts)
      : ANYTHING,
  };
  return all(...Object.values(tests), ...arrayKeywordTests(schema));
}

function propertyTest(
  { name, schema, required }: Property,
  testOf: TestOf,
): Test {
  const rest = withoutNull(schema);
  const test = testOf(rest ?? schema);
  if (test === ANYTHING && !required) return ANYTHING;
  const [plain, withNull] = required
    ? (["required", "nullable"] as const)
    : (["optional", "nullish"] as const);
  return { kind: "property", helper: rest ? withNull : plain, key: name, test };
}

function othersTest(schema: ObjectSchema, testOf: TestOf): Test {
  const test = schema.additional ? testOf(schema.additional) : ANYTHING;
  if (test === ANYTHING) return ANYTHING;
  const names = [
    ...schema.properties.map(({ name }) => name),
    ...(schema.ignored ?? []),
  ];
  const patterns = schema.patterns.map((entry) => pattern(entry.pattern));
  const covered =
    patterns.length > 0 ? [constant(names), list(patterns)] : [constant(names)];
  if (schema.additional?.kind === "never")
    return call("onlyProperties", ...covered);
  return call(
    "otherProperties",
    test,
    ...(names.length + patterns.length > 0 ? covered : []),
  );
}

export function objectTest(schema: ObjectSchema, testOf: TestOf): Test {
  const { properties, patterns, propertyNames, dependents = [] } = schema;
  const tests: PerApplicator<"object", Test[]> = {
    properties: properties.map((property) => propertyTest(property, testOf)),
    patterns: patterns.map((entry) =>
      call("patternProperties", pattern(entry.pattern), testOf(entry.schema)),
    ),
    additional: [othersTest(schema, testOf)],
    propertyNames: propertyNames
      ? [call("propertyNames", testOf(propertyNames))]
      : [],
    dependents: dependents.map((entry) =>
      call("whenPresent", constant(entry.name), testOf(entry.schema)),
    ),
  };
  return all(
    call("isObject"),
    ...Object.values(tests).flat(),
    ...keywordTests(schema),
  );
}
