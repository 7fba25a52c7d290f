import {
  withoutNull,
  type ArraySchema,
  type ObjectSchema,
  type Property,
  type Schema,
} from "../model/schema.js";
import {
  all,
  ANYTHING,
  call,
  constant,
  limit,
  list,
  pattern,
  type Test,
} from "./test.js";

type TestOf = (schema: Schema) => Test;

function itemsTest({ prefix, items }: ArraySchema, testOf: TestOf): Test {
  const rest = testOf(items);
  if (prefix.length > 0)
    return all(
      call("isArray"),
      call("tupleItems", list(prefix.map(testOf)), rest),
    );
  return rest === ANYTHING ? call("isArray") : call("isArrayOf", rest);
}

export function arrayTest(schema: ArraySchema, testOf: TestOf): Test {
  const { contains } = schema;
  const counts = [contains?.min, contains?.max]
    .filter((count) => count !== undefined)
    .map(constant);
  return all(
    itemsTest(schema, testOf),
    limit("minItems", schema.minItems || undefined),
    limit("maxItems", schema.maxItems),
    schema.unique ? call("uniqueItems") : ANYTHING,
    contains ? call("contains", testOf(contains.schema), ...counts) : ANYTHING,
  );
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
  return all(
    call("isObject"),
    ...schema.properties.map((property) => propertyTest(property, testOf)),
    ...schema.patterns.map((entry) =>
      call("patternProperties", pattern(entry.pattern), testOf(entry.schema)),
    ),
    othersTest(schema, testOf),
    schema.propertyNames
      ? call("propertyNames", testOf(schema.propertyNames))
      : ANYTHING,
    limit("minProperties", schema.minProperties || undefined),
    limit("maxProperties", schema.maxProperties),
    ...(schema.dependents ?? []).map((entry) =>
      call("whenPresent", constant(entry.name), testOf(entry.schema)),
    ),
  );
}
