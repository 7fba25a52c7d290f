// utoipa gives `propertyNames` the type of a Rust map's keys, but in JSON every key is a string.
import type { Report } from "../../support/diagnostics/diagnostic.js";
import type { Api } from "../../model/api.js";
import { Facts } from "../../model/facts.js";
import { unionOf, type Schema } from "../../model/schema.js";
import { mapKind } from "../../model/uses.js";
import { resolve } from "../../model/walk.js";
import { warnOf } from "./warning.js";

const WARNING = {
  message:
    "Keys are strings, so `propertyNames` of another type would allow none; it is read as their text.",
  mend: "Give it `type: string` and a `pattern`.",
};

const INTEGER = /^-?\d+$/u;
const NUMBER = /^-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?$/u;

export function readNumericKeys(api: Api, report: Report): Api {
  const facts = new Facts(api.definitions);
  const asText = (names: Schema): Schema | undefined => {
    const target = resolve(names, api.definitions);
    if (target.kind === "union") {
      const texts = target.members.map(asText);
      return texts.some(Boolean)
        ? unionOf(target.members.map((member, index) => texts[index] ?? member))
        : undefined;
    }
    const type = facts.types(names).join();
    if (type === "boolean") return { kind: "enum", values: ["true", "false"] };
    if (type !== "number") return undefined;
    const values = facts.values(names);
    if (values) return { kind: "enum", values: values.map(String) };
    return {
      kind: "string",
      pattern: target.kind === "number" && target.integer ? INTEGER : NUMBER,
    };
  };
  return mapKind(api, "object", (schema) => {
    if (!schema.propertyNames) return schema;
    const propertyNames = asText(schema.propertyNames);
    if (!propertyNames) return schema;
    warnOf(WARNING, schema.propertyNames.at, report);
    return { ...schema, propertyNames };
  });
}
