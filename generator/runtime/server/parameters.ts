import type { Issue } from "../checks/issues.js";
import { convert, convertBest, type Raw } from "./convert.js";
import type { Parameter, Schemes } from "./endpoint.js";
import { formValue } from "./forms.js";
import { embeddedJsonValue } from "./json.js";
import { allows, isScalar } from "./outline.js";
import { pairsOf, type Pair } from "./pairs.js";
import {
  formDecode,
  percentDecode,
  verbatim,
  type Decode,
} from "./percent-encoding.js";
import { issuesUnder } from "./refusal.js";
import type { RequestHead } from "./request-head.js";
import {
  checked,
  fault,
  MALFORMED_JSON,
  type Strictness,
} from "./strictness.js";
import {
  explodesByDefault,
  pairReadings,
  textReadings,
  usualStyle,
  type Field,
} from "./styles.js";

type Values = Record<string, unknown>;

/** Parameters by name, grouped as in the options of a call. */
export interface Parameters {
  readonly path: Values;
  readonly query: Values;
  readonly headers: Values;
  readonly cookies: Values;
}

/** What parameters are read from. */
export interface ParameterSource {
  readonly head: RequestHead;
  /** The values of the path's variables, still encoded. */
  readonly pathValues: ReadonlyMap<string, string>;
  /** Their credentials are no part of any parameter. */
  readonly schemes: Schemes;
}

const GROUPS = {
  path: "path",
  query: "query",
  querystring: "query",
  header: "headers",
  cookie: "cookies",
} as const;

const ABSENT = Symbol("absent");

function decoderOf({ in: place, style }: Parameter): Decode {
  if (place === "header" || style === "cookie") return verbatim;
  return place === "query" ? formDecode : percentDecode;
}

function fieldOf(parameter: Parameter): Field {
  const {
    name,
    style = usualStyle(parameter.in),
    explode = explodesByDefault(style),
    outline = "string",
  } = parameter;
  return { name, style, explode, outline, decode: decoderOf(parameter) };
}

function credentialNames(schemes: Schemes, place: string): string[] {
  return Object.values(schemes).flatMap((scheme) =>
    scheme.kind === "apiKey" && scheme.in === place ? [scheme.parameter] : [],
  );
}

/** The `form` style encodes the names in a cookie, and may join the pairs of one value with `&`. */
function cookiePairsOf(
  head: RequestHead,
  { style, decode }: Field,
): readonly Pair<string>[] {
  if (style === "cookie") return head.cookiePairs;
  return pairsOf(head.header("cookie") ?? "", /;\s*|&/, decode);
}

/** What was sent for a parameter: one text, or the pairs among which it is. */
function sentFor(
  place: Parameter["in"],
  field: Field,
  { head, pathValues }: ParameterSource,
): string | readonly Pair<string>[] | undefined {
  switch (place) {
    case "path":
      return pathValues.get(field.name);
    case "header":
      return head.header(field.name);
    case "querystring":
      return head.query || undefined;
    case "query":
      return head.queryPairs;
    case "cookie":
      return cookiePairsOf(head, field);
  }
}

/** HTTP allows spaces around the commas of a list. */
function withoutListSpaces(header: string, { outline }: Field): string {
  if (!allows(outline, "array") && !allows(outline, "object")) return header;
  return header
    .split(",")
    .map((item) => item.trim())
    .join(",");
}

function styledReadings(
  parameter: Parameter,
  field: Field,
  sent: string | readonly Pair<string>[],
  otherNames: () => string[],
): Raw[] {
  if (typeof sent !== "string") {
    // Only a list or an object could take the pairs of another parameter.
    return pairReadings(
      sent,
      field,
      isScalar(field.outline) ? [] : otherNames(),
    );
  }
  const text =
    parameter.in === "header" ? withoutListSpaces(sent, field) : sent;
  return textReadings(text, field);
}

/** `ABSENT` where nothing was sent, and `undefined` where JSON is malformed. */
function valueOf(
  parameter: Parameter,
  all: readonly Parameter[],
  source: ParameterSource,
): unknown {
  const field = fieldOf(parameter);
  const sent = sentFor(parameter.in, field, source);
  if (sent === undefined) return ABSENT;
  const { format, check, revives } = parameter;
  if (format === undefined) {
    const readings = styledReadings(parameter, field, sent, () => [
      ...credentialNames(source.schemes, parameter.in),
      ...all
        .filter((other) => other !== parameter && other.in === parameter.in)
        .map(({ name }) => name),
    ]);
    return readings.length > 0
      ? convertBest(readings, field.outline, check)
      : ABSENT;
  }
  if (format === "form") {
    const credentials = credentialNames(source.schemes, "query");
    const pairs = source.head.queryPairs.filter(
      ([name]) => !credentials.includes(name),
    );
    return pairs.length > 0 ? formValue(pairs, parameter, formDecode) : ABSENT;
  }
  const text =
    typeof sent === "string"
      ? sent
      : sent.find(([name]) => name === field.name)?.[1];
  if (text === undefined) return ABSENT;
  return format === "json"
    ? embeddedJsonValue(field.decode(text), revives && check)
    : convert(field.decode(text), field.outline);
}

function issuesIn(
  parameter: Parameter,
  value: unknown,
  strictness: Strictness,
): Issue[] {
  if (value === undefined) return [MALFORMED_JSON];
  if (value !== ABSENT) return checked(parameter.check, value, strictness);
  if (parameter.in === "path") {
    return [fault("style", `a value in the ${fieldOf(parameter).style} style`)];
  }
  return parameter.required
    ? [fault("required", "this required parameter")]
    : [];
}

/** Decodes and checks the parameters. Their issues are added to `issues`. */
export function readParameters(
  parameters: readonly Parameter[],
  source: ParameterSource,
  strictness: Strictness,
  issues: Issue[],
): Parameters {
  const groups: Parameters = { path: {}, query: {}, headers: {}, cookies: {} };
  for (const parameter of parameters) {
    const { name } = parameter;
    const group = GROUPS[parameter.in];
    const value = valueOf(parameter, parameters, source);
    issues.push(
      ...issuesUnder([group, name], issuesIn(parameter, value, strictness)),
    );
    if (name in groups[group]) {
      // Every object inherits a name such as `constructor` or `__proto__`, so it must be covered even where absent.
      const own = value === ABSENT ? undefined : value;
      Object.defineProperty(groups[group], name, {
        value: own,
        enumerable: own !== undefined,
        writable: true,
        configurable: true,
      });
    } else if (value !== ABSENT) {
      groups[group][name] = value;
    }
  }
  return groups;
}
