// The parts of a request and of its answer that may have to do with paging.
import type { Operation } from "../../model/api.js";
import { factsOf } from "../../model/facts.js";
import type { JsonType } from "../../support/json.js";
import type { Definitions, Schema } from "../../model/schema.js";
import type { Outcomes } from "../outcomes.js";
import {
  declaredProperties,
  isList,
  pageSchemas,
  plainSchemas,
  requestSchemas,
} from "./bodies.js";
import type { Path } from "./paging.js";

export interface Field {
  /** The name in lower case, without punctuation: `next_page_token` and `NextPageToken` give `nextpagetoken`. */
  readonly word: string;
  /** The way to it in the body. For a query parameter, its name alone. */
  readonly path: Path;
  readonly schema: Schema;
  readonly types: readonly JsonType[];
  /** Its description and its format, and its examples as JSON. Few fields are asked for it. */
  readonly prose: () => string;
}

/** Objects that only group the paging fields, or wrap the whole answer. */
const GROUP =
  /^(?:(?:response)?meta(?:data)?|pag(?:e|es|ing|ination|einfo|inationinfo)|links|cursors?|next|embedded|data|result|response)$/;

const MAX_DEPTH = 3;

function proseOf(
  schema: Schema,
  definitions: Definitions,
  description: string | undefined,
): string {
  const texts = [schema, ...plainSchemas([schema], definitions)].flatMap(
    (one) => [
      one.notes?.description,
      one.kind === "string" ? one.format : undefined,
      ...(one.notes?.examples ?? []).map(({ value }) => JSON.stringify(value)),
    ],
  );
  return [description, ...new Set(texts)].join(" ");
}

function fieldOf(
  path: Path,
  schema: Schema,
  definitions: Definitions,
  description?: string,
): Field {
  return {
    word: path
      .at(-1)!
      .toLowerCase()
      .replace(/[^a-z0-9]/g, ""),
    path,
    schema,
    types: factsOf(definitions).types(schema),
    prose: () => proseOf(schema, definitions, description),
  };
}

/** The properties of a body, and those of its groups after them. */
function bodyFields(
  bodies: readonly Schema[],
  definitions: Definitions,
): Field[] {
  const fieldsIn = (schemas: readonly Schema[], path: Path): Field[] => {
    const byName = new Map(
      declaredProperties(schemas, definitions).map(({ name, schema }) => [
        name,
        schema,
      ]),
    );
    return [...byName].map(([name, schema]) =>
      fieldOf([...path, name], schema, definitions),
    );
  };
  const fields = fieldsIn(bodies, []);
  const isWrapped = fields.length === 1;
  for (const { word, path, schema } of fields) {
    const isGroup = GROUP.test(word) || (isWrapped && path.length === 1);
    if (isGroup && path.length < MAX_DEPTH)
      fields.push(...fieldsIn([schema], path));
  }
  return fields;
}

/** The query parameters, then the fields of the request body. A deprecated parameter is left out. */
export function requestFields(
  operation: Operation,
  definitions: Definitions,
): Field[] {
  return [
    ...operation.parameters
      .filter((one) => one.in === "query" && !one.deprecated)
      .map(({ name, schema, description }) =>
        fieldOf([name], schema, definitions, description),
      ),
    ...bodyFields(requestSchemas(operation), definitions),
  ];
}

export function responseFields(
  operation: Outcomes,
  definitions: Definitions,
): Field[] {
  return bodyFields(pageSchemas(operation), definitions);
}

const USUAL_LIST =
  /^(?:data|items|results?|entries|records|values?|content|hits|edges|elements|list|rows|objects|resources)$/;

/** Lists that come beside the one that is paged. */
const SIDE_LIST =
  /^(?:errors|warnings|links|included|order|sort|facets|aggregations|unreachable|schemas)$/;

/** What a page says about itself, and not about some resource. */
const ABOUT_PAGE =
  /count|total|page|limit|offset|size|next|prev|first|last|more|cursor|^(?:object|kind|type|ok|success|status|start|end|ur[il]|href|self)$/;

/** An object with more other properties than this is a resource that happens to hold a list. */
const MAX_OTHER_PROPERTIES = 2;

export interface PageList {
  readonly path: Path;
  /** Whether the body holds little but the list and facts about the page. */
  readonly isWholeAnswer: boolean;
  /** Whether another list might be the one that is paged. */
  readonly hasRivals: boolean;
}

/** The list that an operation's pages most likely divide. */
export function findList(
  operation: Outcomes,
  fields: readonly Field[],
  definitions: Definitions,
): PageList | undefined {
  if (isList(pageSchemas(operation), definitions)) {
    return { path: [], isWholeAnswer: true, hasRivals: false };
  }
  const all = fields.filter(
    ({ word, schema }) =>
      !SIDE_LIST.test(word) && isList([schema], definitions),
  );
  const outermost = all.filter(
    ({ path }) => path.length === all[0]!.path.length,
  );
  const usual = outermost.filter(({ word }) => USUAL_LIST.test(word));
  const [list, ...rivals] = usual.length > 0 ? usual : outermost;
  if (!list) return undefined;
  const others = fields.filter(
    (field) =>
      field !== list &&
      field.path.length === list.path.length &&
      ![ABOUT_PAGE, SIDE_LIST, GROUP].some((names) => names.test(field.word)),
  );
  const isResource =
    others.length > MAX_OTHER_PROPERTIES ||
    others.some(({ word }) => word === "id");
  return {
    path: list.path,
    isWholeAnswer: usual.length > 0 || !isResource,
    hasRivals: rivals.length > 0,
  };
}
