import { FieldNames } from "../../../plan/field-names/rename.js";
import { wireCheck } from "../../../model/checks/evaluate.js";
import type {
  Diagnostic,
  Report,
} from "../../../support/diagnostics/diagnostic.js";
import { misspelt, suggestion } from "../../../support/diagnostics/nearest.js";
import { quoted } from "../../../support/diagnostics/printable.js";
import { alternativesOf, propertiesOf } from "../../../model/alternatives.js";
import { readBytes } from "../../../spec/load/bytes.js";
import { stepOf } from "../../../spec/load/node.js";
import type { Api } from "../../../model/api.js";
import type { Example, Schema } from "../../../model/schema.js";
import { visitSchema } from "../../../model/walk.js";
import type { ReadSettings } from "../../../project/options.js";
import { readApi } from "../../../project/read.js";
import { issuesOf, type Issue } from "../../../runtime/checks/issues.js";
import { isSuccess } from "../../../model/status.js";
import { checkResponseExamples } from "../response-examples.js";
import type { Plan } from "../../../plan/plan.js";

/** A schema, with the examples that a parameter or a media type gives beside it. */
interface Illustrated {
  readonly schema: Schema;
  readonly examples?: readonly Example[];
}

function illustratedIn({
  operations,
  payloads,
  definitions,
}: Api): Illustrated[] {
  return [
    ...definitions.values(),
    ...payloads,
    ...operations.flatMap(({ parameters, body, responses }) => [
      ...parameters,
      ...(body?.contents ?? []),
      ...responses.flatMap(({ contents }) => contents),
    ]),
  ];
}

function reportExample(
  { at }: Example,
  issues: readonly Issue[],
  report: Report,
): void {
  const [{ path, message }, ...others] = issues as [Issue, ...Issue[]];
  const inside = path.map((key) => `/${stepOf(String(key))}`).join("");
  const more = others.length > 0 ? ` (and ${others.length} more)` : "";
  report({
    code: "invalid-example",
    at: { url: at.url, pointer: at.pointer + inside },
    message: `The example breaks its schema${inside && ` at ${inside}`}: ${message}${more}.`,
    mend: "Correct the example, or the schema if the API really sends or takes this.",
  });
}

function checkExamples({ api }: Plan, report: Report): void {
  const issuesIn = (schema: Schema, { value }: Example): Issue[] =>
    issuesOf(wireCheck(schema, api.definitions), value);
  // A schema's own example has no direction, so it may fit either its request or its response shape.
  const ofSchemas = new Map<string, { example: Example; issues: Issue[] }>();
  const checkOwn = (schema: Schema): void => {
    for (const example of schema.notes?.examples ?? []) {
      const id = `${example.at.url}#${example.at.pointer}`;
      const issues = issuesIn(schema, example);
      const best = ofSchemas.get(id)?.issues.length ?? Infinity;
      if (issues.length < best) ofSchemas.set(id, { example, issues });
    }
  };
  for (const { schema, examples = [] } of illustratedIn(api)) {
    visitSchema(schema, checkOwn);
    for (const example of examples) {
      const issues = issuesIn(schema, example);
      if (issues.length > 0) reportExample(example, issues, report);
    }
  }
  for (const { example, issues } of ofSchemas.values()) {
    if (issues.length > 0) reportExample(example, issues, report);
  }
}

/** Reading finds a default of another type or outside an enum. Any other rule takes a check. */
function checkDefaults({ api }: Plan, report: Report): void {
  const check = (schema: Schema): void => {
    const value = schema.notes?.default;
    if (value === undefined || !schema.at) return;
    const issue = issuesOf(wireCheck(schema, api.definitions), value).find(
      ({ keyword }) => !["type", "enum", "const"].includes(keyword),
    );
    if (!issue) return;
    report({
      code: "invalid-default",
      at: { url: schema.at.url, pointer: `${schema.at.pointer}/default` },
      message: `The default breaks its schema: ${issue.message}.`,
      mend: "Change the default or the schema.",
    });
  };
  for (const { schema } of illustratedIn(api)) visitSchema(schema, check);
}

/** An encoding is looked up by its property, so one under another name has no effect. */
function checkEncodings({ api }: Plan, report: Report): void {
  for (const { body, at } of api.operations) {
    for (const { schema, encodings } of body?.contents ?? []) {
      const names = alternativesOf(schema, api.definitions)
        .flatMap(propertiesOf)
        .map(({ name }) => name);
      for (const { name } of names.length > 0 ? encodings : []) {
        if (names.includes(name)) continue;
        report({
          code: "invalid-field",
          at,
          message: `The body's \`encoding\` names ${quoted(name)}, which is none of its properties.`,
          mend: suggestion(
            name,
            names,
            "Declare the property, or remove its encoding.",
          ),
        });
      }
    }
  }
}

function checkResponses({ api, spec }: Plan, report: Report): void {
  for (const { responses, at } of api.operations) {
    // A misspelt field, or a response that cannot be read, has its own message.
    const fields = spec.nodeAt(at).members();
    const given = fields.find(({ key }) => misspelt(key, ["responses"]));
    if (responses.length > 0 || given?.members().length) continue;
    report({
      code: "missing-schema",
      at,
      message: "The operation has no responses, so its function gives no data.",
      mend: "Declare at least its success, under `responses`.",
    });
  }
}

function suggestPaging({ operations }: Plan, report: Report): void {
  for (const operation of operations) {
    const { id, method, path, at, pagingGuess, ignoredHints = [] } = operation;
    for (const fault of ignoredHints) report(fault);
    if (!pagingGuess) continue;
    const key = JSON.stringify(id ?? `${method} ${path}`);
    report({
      code: "possible-pagination",
      at,
      message: `The operation may page, but gets no iterator: ${pagingGuess.doubt}.`,
      mend: `If it is right, add ${key}: ${JSON.stringify(pagingGuess.rule)} to the \`pagination\` option. If not, add ${key}: false.`,
    });
  }
}

export interface Linting {
  readonly diagnostics: Diagnostic[];
  /** Every local file that was read or tried. */
  readonly files: readonly string[];
  /** How many examples of a success there are, and how many of them a call would reject. */
  readonly responseExamples: {
    readonly total: number;
    readonly rejected: number;
  };
}

/** Every fault that generating would report, the examples and defaults that break their schemas, and paging that may have been missed. */
export async function lintApi(
  settings: ReadSettings,
  readFile = readBytes,
): Promise<Linting> {
  // Open enums and unions let a client survive new values. They do not make an example right.
  const strict = {
    ...settings,
    enums: "closed",
    unions: "closed",
    fieldNames: undefined,
  } as const;
  const inspect = (plan: Plan, report: Report): void => {
    checkExamples(plan, report);
    checkDefaults(plan, report);
    checkEncodings(plan, report);
    checkResponses(plan, report);
    suggestPaging(plan, report);
    // Examples are judged under the names that they are written with, so names that clash are sought apart.
    if (settings.fieldNames) new FieldNames(plan.api, report);
  };
  const { diagnostics, files, plan } = await readApi(strict, {
    inspect,
    readFile,
  });
  const successes = (plan ? checkResponseExamples(plan) : []).filter(
    ({ status }) => isSuccess(status),
  );
  const rejected = successes.filter(({ issues }) => issues.length > 0).length;
  return {
    diagnostics,
    files,
    responseExamples: { total: successes.length, rejected },
  };
}
