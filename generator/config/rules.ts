// What each option may hold. A config is not always type-checked, so it is checked here.
import { inspect } from "node:util";
import { suggestion } from "../diagnostics/nearest.js";
import { quoted } from "../diagnostics/printable.js";
import { isRecord } from "../model/json.js";
import type { ApiOptions, OperationFilter } from "../options.js";

/** The faults of the value at `path`, as sentences. */
type Rule = (value: unknown, path: string) => string[];

function mustBe(expected: string, value: unknown, path: string): string {
  const found = inspect(value, { depth: 0, breakLength: Infinity });
  return value === undefined
    ? `${path} is missing. It must be ${expected}.`
    : `${path} must be ${expected}, not ${found}.`;
}

const text: Rule = (value, path) =>
  typeof value === "string" && value !== ""
    ? []
    : [mustBe("a string that is not empty", value, path)];

const anyText: Rule = (value, path) =>
  typeof value === "string" ? [] : [mustBe("a string", value, path)];

const flag: Rule = (value, path) =>
  typeof value === "boolean" ? [] : [mustBe("true or false", value, path)];

function oneOf(choices: readonly string[]): Rule {
  const listed = choices.map((choice) => `"${choice}"`).join(", ");
  return (value, path) => {
    if (choices.some((choice) => choice === value)) return [];
    const fault = mustBe(`one of ${listed}`, value, path);
    const hint = typeof value === "string" && suggestion(value, choices, "");
    return [hint ? `${fault} ${hint}` : fault];
  };
}

function listOf(rule: Rule): Rule {
  return (value, path) =>
    Array.isArray(value)
      ? value.flatMap((item, index) => rule(item, `${path}[${index}]`))
      : [mustBe("an array", value, path)];
}

function recordOf(rule: Rule): Rule {
  return (value, path) =>
    isRecord(value)
      ? Object.keys(value).flatMap((key) => rule(value[key], `${path}.${key}`))
      : [mustBe("an object", value, path)];
}

function objectOf(
  rules: Readonly<Record<string, Rule>>,
  required: readonly string[] = [],
): Rule {
  const known = Object.keys(rules);
  return (value, path) => {
    if (!isRecord(value)) return [mustBe("an object", value, path)];
    const unknown = Object.keys(value)
      .filter((key) => !known.includes(key))
      .map((key) => {
        const hint = suggestion(key, known, `Known: ${known.join(", ")}.`);
        return `${path} has the unknown option ${quoted(key)}. ${hint}`;
      });
    const wrong = Object.entries(rules)
      .filter(([key]) => value[key] !== undefined || required.includes(key))
      .flatMap(([key, rule]) => rule(value[key], `${path}.${key}`));
    return [...unknown, ...wrong];
  };
}

const texts = listOf(text);

const filterObject = objectOf({
  tags: texts,
  operations: texts,
  paths: texts,
} satisfies Record<keyof OperationFilter, Rule>);

const filter: Rule = (value, path) =>
  (isRecord(value) ? filterObject : texts)(value, path);

/** What each style of paging requires. */
const PAGING = new Map<unknown, string[]>([
  ["cursor", ["parameter", "next"]],
  ["offset", ["parameter"]],
  ["page", ["parameter"]],
  ["link", []],
]);

const paging: Rule = (value, path) => {
  const style = oneOf([...PAGING.keys()].map(String));
  const needed = (isRecord(value) && PAGING.get(value.style)) || [];
  const rules = { style, parameter: text, next: text, items: anyText };
  return objectOf(rules, ["style", ...needed])(value, path);
};

export const CHOICES = {
  formatter: ["prettier", "oxfmt", "none"],
  importExtension: [".js", ".ts", ""],
  enums: ["closed", "open"],
  int64: ["number", "bigint"],
} as const;

export const apiFaults = objectOf(
  {
    input: text,
    output: text,
    formatter: oneOf(CHOICES.formatter),
    importExtension: oneOf(CHOICES.importExtension),
    openapiTypes: flag,
    enums: oneOf(CHOICES.enums),
    formats: flag,
    int64: oneOf(CHOICES.int64),
    dates: flag,
    validateRequests: flag,
    pagination: recordOf(paging),
    include: filter,
    exclude: filter,
    overlays: texts,
    remoteRefs: flag,
    mocks: flag,
    tanstackQuery: flag,
  } satisfies Record<keyof ApiOptions, Rule>,
  ["input", "output"],
);

export const configFaults = objectOf({ apis: listOf(apiFaults) }, ["apis"]);
