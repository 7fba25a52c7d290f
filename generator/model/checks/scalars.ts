import type {
  EnumSchema,
  NumberSchema,
  OwnScalar,
  StringSchema,
} from "../schema.js";
import { FORMATS } from "./helpers.js";
import {
  all,
  ANYTHING,
  call,
  constant,
  keywordTests,
  type Test,
} from "./test.js";

/** Whether values are as the program holds them, or as JSON carries them. */
export type Form = "program" | "wire";

/** `rules` is the test of the wire's value, which is left out where it asks only for the type. */
function ownScalarTest(scalar: OwnScalar, type: string, rules: Test): Test {
  return call(
    "isScalarOf",
    { kind: "scalar", scalar },
    constant(scalar.key),
    constant(type),
    ...(rules.kind === "all" ? [rules] : []),
  );
}

export function stringTest(schema: StringSchema, form: Form): Test {
  if (schema.scalar && form === "program")
    return ownScalarTest(schema.scalar, "string", stringTest(schema, "wire"));
  const keywords = all(...keywordTests(schema));
  if (schema.date && form === "program") {
    return keywords === ANYTHING
      ? call("isDate")
      : call("isDate", all(call("isString"), keywords));
  }
  const { format = "" } = schema;
  const helper =
    schema.formatAsserted || schema.date ? FORMATS.get(format) : undefined;
  return all(
    call("isString"),
    keywords,
    helper ? call("hasFormat", constant(format), call(helper)) : ANYTHING,
  );
}

function numberKind(schema: NumberSchema, form: Form): Test {
  // A scalar's `decode` gets every digit, so nothing is lost to rounding.
  if (schema.scalar) return call(schema.integer ? "isWholeNumber" : "isNumber");
  if (!schema.integer) {
    const { format } = schema;
    if (format === "int64" || format === "uint64") return call("isLongNumber");
    return call(format === "decimal" ? "isDecimal" : "isNumber");
  }
  if (schema.bigint && form === "program") return call("isBigInt");
  return call("isInteger");
}

export function numberTest(schema: NumberSchema, form: Form): Test {
  const { scalar, integer } = schema;
  const test = all(numberKind(schema, form), ...keywordTests(schema));
  if (!scalar || form === "wire") return test;
  const rules = all(call("isNumber"), ...keywordTests(schema));
  return ownScalarTest(scalar, integer ? "integer" : "number", rules);
}

export function enumTest(schema: EnumSchema): Test {
  const { values } = schema;
  const isStructured = values.some(
    (value) => typeof value === "object" && value !== null,
  );
  if (schema.constant && values.length === 1) {
    const helper = isStructured ? "equalsConstant" : "isConstant";
    return call(helper, constant(values[0]!));
  }
  return call(isStructured ? "equalsOneOf" : "isOneOf", constant(values));
}
