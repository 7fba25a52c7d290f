import type { EnumSchema, NumberSchema, StringSchema } from "../schema.js";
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

export function stringTest(schema: StringSchema, form: Form): Test {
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
  if (!schema.integer)
    return call(schema.format === "decimal" ? "isDecimal" : "isNumber");
  if (schema.bigint && form === "program") return call("isBigInt");
  return call("isInteger");
}

export function numberTest(schema: NumberSchema, form: Form): Test {
  return all(numberKind(schema, form), ...keywordTests(schema));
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
