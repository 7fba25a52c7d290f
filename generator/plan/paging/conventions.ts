// What `pagination: "auto"` knows. A wrong rule loses items in silence, so a guess says where it is in doubt.
import type { Operation } from "../../model/api.js";
import type { Definitions } from "../../model/schema.js";
import type { PaginationRule } from "../../project/option-values.js";
import type { Outcomes } from "../outcomes.js";
import { LAST_ITEM, pageSchemas, schemasAt } from "./bodies.js";
import {
  findList,
  requestFields,
  responseFields,
  type Field,
  type PageList,
} from "./fields.js";
import { statedFirst } from "./fit.js";

export interface Guess {
  readonly rule: PaginationRule;
  /** Why the rule may be wrong. Only a guess without one is applied. */
  readonly doubt?: string | false;
}

interface Evidence {
  readonly operation: Operation & Outcomes;
  readonly definitions: Definitions;
  readonly request: readonly Field[];
  readonly response: readonly Field[];
  readonly list: PageList;
  readonly hasMore: Field | undefined;
}

// These match a field's `word`.
const CURSOR =
  /^(?:(?:start|next|page|after|pagination)?cursor|(?:starting|page)?after|(?:page|next|nextpage|continuation|pagination)token|marker|continue)$/;
const NEXT_CURSOR =
  /^(?:next(?:page)?(?:cursor|token|marker)|endcursor|continuationtoken|continue)$/;
const NEXT = /^next(?:page)?$/;
const NEXT_URL = /^(?:odata)?next(?:page)?(?:ur[il]|link|href)$/;
const PAGE = /^(?:page(?:number|num|no|index)?|currentpage)$/;
const OFFSET = /^(?:(?:page)?offset|skip|start(?:at|index)?)$/;
const SIZE =
  /limit|size|perpage|^(?:count|top|take|rows|max(?:results|items|records)?)$/;
const HAS_MORE = /^has(?:more(?:items|pages|results)?|next(?:page)?)$/;
const PAGE_COUNT = /^(?:totalpages|pagecount|numpages)$/;

// These match prose.
const SPEAKS_OF_URL = /\b(?:ur[il]|link)\b|https?:\/\//i;
const SPEAKS_OF_CURSOR = /cursor|token|marker/i;
const SPEAKS_OF_NEXT = /\bnext\b|subsequent/i;
const COUNTS_FROM_ZERO =
  /\b(?:zero|0)[- ](?:based|indexed)|\b(?:start|begin)\w* (?:at|from|with) (?:0|zero)\b|\b0\.\.N|first page is 0/i;
const COUNTS_FROM_ONE = /\b(?:one|1)[- ](?:based|indexed)|first page is 1\b/i;

function dotted({ path }: Field): string {
  return path.join(".");
}

function isText({ types }: Field): boolean {
  return types.includes("string");
}

function isNumber({ types }: Field): boolean {
  return types.includes("number");
}

function find(
  fields: readonly Field[],
  name: RegExp,
  test: (field: Field) => boolean = () => true,
): Field | undefined {
  return fields.find((field) => name.test(field.word) && test(field));
}

function bestOf(guesses: readonly Guess[]): Guess | undefined {
  return guesses.find(({ doubt }) => !doubt) ?? guesses[0];
}

function isUrl(field: Field): boolean {
  const isLink = /^_?links$/.test(field.path.at(-2) ?? "");
  const prose = field.prose();
  const isDescribed =
    SPEAKS_OF_URL.test(prose) && !SPEAKS_OF_CURSOR.test(prose);
  return (
    isText(field) &&
    (isLink || isDescribed || /\buri\b|https?:\/\//.test(prose))
  );
}

/** Whether one field's description names another. The bare word "next" proves nothing. */
function mentions({ prose }: Field, other: Field): boolean {
  const name = other.path.at(-1)!;
  return prose().includes(other.word === "next" ? `\`${name}\`` : name);
}

/** The field of the answer that gives a parameter its next value. */
function cursorFor(
  parameter: Field,
  { request, response }: Evidence,
): Guess | undefined {
  const guess = (next: Field, doubt?: string | false): Guess => ({
    rule: { style: "cursor", parameter: dotted(parameter), next: dotted(next) },
    doubt,
  });
  const fitting = response.filter((field) =>
    [isText, isNumber].some((is) => is(field) && is(parameter)),
  );
  const named =
    find(
      fitting,
      new RegExp(`^next(?:page)?${parameter.word}$`),
      ({ word }) => !NEXT.test(word),
    ) ??
    find(fitting, NEXT_CURSOR, isText) ??
    find(fitting, /^lastid$/, () => parameter.word.endsWith("after"));
  if (named) {
    const toggle = request.find(({ word }) => word === `use${parameter.word}`);
    return guess(named, toggle && `it may need \`${dotted(toggle)}\``);
  }
  const doubtOf = (field: Field): string =>
    `nothing says that \`${dotted(field)}\` is the next cursor`;
  // A plain `next` may be a URL.
  const next = find(fitting, NEXT, (field) => isText(field) && !isUrl(field));
  if (next) {
    const isExplained =
      SPEAKS_OF_CURSOR.test(next.prose()) || mentions(parameter, next);
    return guess(next, !isExplained && doubtOf(next));
  }
  // A field with the parameter's own name may only echo it.
  const namesake = fitting.find(
    (field) => field.word === parameter.word && isText(field),
  );
  return (
    namesake &&
    guess(namesake, !SPEAKS_OF_NEXT.test(namesake.prose()) && doubtOf(namesake))
  );
}

function byCursor(evidence: Evidence): Guess | undefined {
  const { request } = evidence;
  const parameters = [
    ...request.filter(({ word }) => CURSOR.test(word)),
    // Some APIs give these names to a value that the answer supplies.
    ...request.filter(
      (one) => one.word === "offset" || (one.word === "page" && !isNumber(one)),
    ),
  ];
  return bestOf(parameters.flatMap((one) => cursorFor(one, evidence) ?? []));
}

function byUrl({ response }: Evidence): Guess | undefined {
  const next =
    find(response, NEXT_URL, isText) ??
    find(response, NEXT, isUrl) ??
    find(
      response,
      /^(?:href|link|ur[il])$/,
      ({ path }) => path.at(-2) === "next",
    );
  return next && { rule: { style: "url", next: dotted(next) } };
}

function byLink({ operation, request, list }: Evidence): Guess | undefined {
  // A single resource may have links of other kinds.
  if (!list.isWholeAnswer && !find(request, SIZE)) return undefined;
  const isDeclared = operation.successes.some(({ headers }) =>
    headers?.some(({ name }) => name === "link"),
  );
  const isMentioned = request.some(({ prose }) =>
    /\blink`? header/i.test(prose()),
  );
  return isDeclared || isMentioned ? { rule: { style: "link" } } : undefined;
}

/** The cursor is the id of the last item, as at Stripe. */
function byLastId({
  operation,
  definitions,
  request,
  list,
  hasMore,
}: Evidence): Guess | undefined {
  const parameter = find(request, /^(?:starting)?after(?:id)?$/);
  const next = [...list.path, LAST_ITEM, "id"];
  if (
    !parameter ||
    schemasAt(pageSchemas(operation), next, definitions).length === 0
  )
    return undefined;
  const takesId =
    parameter.word !== "after" ||
    /\b(?:id|identifier)\b/i.test(parameter.prose());
  return {
    rule: {
      style: "cursor",
      parameter: dotted(parameter),
      next: next.join("."),
    },
    doubt:
      !(takesId && hasMore) &&
      `nothing says that \`${dotted(parameter)}\` takes the id of the last item`,
  };
}

/** The value for a rule's `first`, where only the description gives it. */
function describedFirst(
  parameter: Field,
  { definitions }: Evidence,
): { first?: 0 | 1 } {
  if (statedFirst(parameter.schema, definitions) !== undefined) return {};
  if (COUNTS_FROM_ZERO.test(parameter.prose())) return { first: 0 };
  return COUNTS_FROM_ONE.test(parameter.prose()) ? { first: 1 } : {};
}

function byOffset(evidence: Evidence): Guess | undefined {
  const { request, response, hasMore } = evidence;
  const parameter = find(request, OFFSET, isNumber);
  if (!parameter) return undefined;
  const isSized = Boolean(
    find(request, SIZE) ?? find(response, /total/) ?? hasMore,
  );
  const isClear =
    parameter.word !== "start" || /offset|index/i.test(parameter.prose());
  return {
    rule: {
      style: "offset",
      parameter: dotted(parameter),
      ...describedFirst(parameter, evidence),
    },
    doubt:
      !(isSized && isClear) &&
      `nothing says that \`${dotted(parameter)}\` counts items`,
  };
}

function byPage(evidence: Evidence): Guess | undefined {
  const parameter = find(evidence.request, PAGE, isNumber);
  if (!parameter) return undefined;
  const token = find(evidence.request, /^pagetoken$/);
  const count = find(evidence.response, PAGE_COUNT, isNumber);
  return {
    rule: {
      style: "page",
      parameter: dotted(parameter),
      ...describedFirst(parameter, evidence),
      ...(count && { pageCount: dotted(count) }),
    },
    doubt: token && `\`${dotted(token)}\` may pick the page instead`,
  };
}

/** Where the server names the next page, that is safer than counting. */
const CONVENTIONS = [byCursor, byUrl, byLink, byLastId, byOffset, byPage];

/** What speaks against a rule, whichever convention it came from. */
function generalDoubt(
  { style }: PaginationRule,
  { operation, list }: Evidence,
): string | false {
  if (list.hasRivals) return "the answer has several lists";
  const namesNextPage = style === "cursor" || style === "url";
  if (!list.isWholeAnswer && !namesNextPage)
    return "the answer holds more than the list";
  return (
    operation.method === "POST" &&
    style !== "cursor" &&
    "a POST may not be safe to repeat"
  );
}

/** The rule that an operation's names and descriptions suggest. */
export function guessRule(
  operation: Operation & Outcomes,
  definitions: Definitions,
): Guess | undefined {
  if (!["GET", "QUERY", "POST"].includes(operation.method)) return undefined;
  const response = responseFields(operation, definitions);
  const list = findList(operation, response, definitions);
  if (!list) return undefined;
  const request = requestFields(operation, definitions);
  const hasMore = find(response, HAS_MORE, ({ types }) =>
    types.includes("boolean"),
  );
  const evidence = { operation, definitions, request, response, list, hasMore };
  const guesses = CONVENTIONS.flatMap(
    (convention) => convention(evidence) ?? [],
  )
    // The answer to a POST may link to the rest of a list, but a GET fetches that.
    .filter(({ rule }) => operation.method !== "POST" || "parameter" in rule)
    // Two doubts make a rule not worth suggesting.
    .filter(({ rule, doubt }) => !(doubt && generalDoubt(rule, evidence)))
    .map(({ rule, doubt }) => ({
      rule: {
        ...rule,
        ...(list.path.length > 0 && { items: list.path.join(".") }),
        ...(hasMore && { hasMore: dotted(hasMore) }),
      },
      doubt: doubt || generalDoubt(rule, evidence),
    }));
  return bestOf(guesses);
}
