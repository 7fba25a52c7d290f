import { isRecord } from "../../../support/json.js";
import { stepsOf } from "../../../spec/load/node.js";
import type { Page } from "./page.js";

/** An object of an OpenAPI document, as plain data. */
export type Fields = Record<string, unknown>;

/** The OpenAPI document that one endpoint's text, or one code fence, stands for. */
export interface Fragment {
  readonly page: Page;
  readonly form: "lists" | "fence";
  /** Where it begins in the page. */
  readonly offset: number;
  readonly document: Fields;
  /** The URL in the line under the page's title, such as `GET https://…`. */
  readonly url?: string | undefined;
  /** The schemas of bodies that the page gives no name, by the name that we gave them. */
  readonly unnamed?: ReadonlyMap<string, BodyRole>;
}

export type BodyRole = "request" | "response" | "error";

export const SCHEMAS = "#/components/schemas/";

export const METHOD = /^(get|put|post|delete|options|head|patch|trace|query)$/;

export function fieldsOf(value: unknown): Fields {
  return isRecord(value) ? value : {};
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

/** The operations that stand under a document's paths and webhooks. */
export function operationsOf({ paths, webhooks }: Fields): Fields[] {
  return [paths, webhooks]
    .flatMap((items) => Object.values(fieldsOf(items)))
    .flatMap((item) => Object.entries(fieldsOf(item)))
    .flatMap(([key, value]) => (METHOD.test(key) ? [fieldsOf(value)] : []));
}

/** Leaves out the fields that are `undefined`. */
export function compact(fields: Fields): Fields {
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined),
  );
}

/** The steps of a reference within its document; nothing for one that leads outside. */
export function localSteps(reference: string): string[] | undefined {
  if (!reference.startsWith("#/")) return undefined;
  try {
    return stepsOf(decodeURIComponent(reference.slice(1)));
  } catch {
    return stepsOf(reference.slice(1));
  }
}

/** The fields whose keys are the author's names, which may look like keywords. */
const NAME_MAPS = new Set(
  `properties patternProperties dependentSchemas $defs definitions schemas responses parameters requestBodies headers
  securitySchemes links callbacks pathItems examples content encoding variables paths webhooks`.split(
    /\s+/,
  ),
);
/** The fields that hold data, where a `$ref` is no reference. */
const DATA =
  /^(example|default|enum|const|value|mapping|scopes|security|x-.*)$/;

/** Visits each object of OpenAPI or JSON Schema in a value, the inner ones first. */
export function visitObjects(
  value: unknown,
  visit: (object: Fields) => void,
): void {
  for (const item of listOf(value)) visitObjects(item, visit);
  if (!isRecord(value)) return;
  for (const [key, field] of Object.entries(value)) {
    if (DATA.test(key) || (key === "examples" && Array.isArray(field)))
      continue;
    const isMap = NAME_MAPS.has(key) && isRecord(field);
    visitObjects(isMap ? Object.values(field) : field, visit);
  }
  visit(value);
}
