import { issuesOf, type Check, type Issue } from "../../checks/issues.js";
import { convert, convertBest, type Raw } from "./convert.js";
import { GROUP_OF, type Parameter, type Schemes } from "../endpoint.js";
import { formValue } from "../request/forms.js";
import { embeddedJsonValue } from "../request/json.js";
import { hasMembers, isScalar } from "./outline.js";
import { pairsOf, type Pair } from "./pairs.js";
import { percentDecode, verbatim, type Decode } from "./percent-encoding.js";
import { issuesUnder } from "../refusal.js";
import type { RequestHead } from "../request/request-head.js";
import {
  checked,
  escapeIssue,
  fault,
  formDecoder,
  MALFORMED_JSON,
  type Strictness,
} from "../request/strictness.js";
import {
  explodesByDefault,
  isFreeForm,
  pairNames,
  pairReadings,
  textReadings,
  usualStyle,
  type Field,
} from "./styles.js";
import { setValue, type Values } from "../values.js";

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

const ABSENT = Symbol("absent");

function decoderOf(
  { in: place, style, format }: Parameter,
  strictness: Strictness,
): Decode {
  if (place === "header" || style === "cookie") return verbatim;
  if (place === "query" || format === "form") return formDecoder(strictness);
  // Whoever sets a cookie need not have encoded it.
  const isStrict = strictness.isLossless && place !== "cookie";
  return isStrict ? decodeURIComponent : percentDecode;
}

function fieldOf(parameter: Parameter, strictness: Strictness): Field {
  const {
    name,
    style = usualStyle(parameter.in),
    explode = explodesByDefault(style),
    outline = "string",
  } = parameter;
  const decode = decoderOf(parameter, strictness);
  return {
    name,
    style,
    explode,
    outline,
    decode,
    isHeader: parameter.in === "header",
  };
}

function credentialNames(schemes: Schemes, place: string): string[] {
  return Object.values(schemes).flatMap((scheme) =>
    scheme.kind === "apiKey" && scheme.in === place ? [scheme.parameter] : [],
  );
}

/** The `form` style encodes the names in a cookie, and may join the pairs of a list or an object with `&`. */
function cookiePairsOf(
  head: RequestHead,
  { name, style, outline, decode }: Field,
): readonly Pair<string>[] {
  if (outline !== "unknown" && !hasMembers(outline)) {
    // A browser sends a name once for each path that has set it, the most specific first.
    const first = head.cookiePairs.find(([key]) => decode(key) === name);
    return first ? [[name, first[1]]] : [];
  }
  if (style === "cookie") return head.cookiePairs;
  return pairsOf(head.header("cookie") ?? "", /;\s*|&/, decode);
}

/** What was sent for a parameter: one text, or the pairs among which it is. */
function sentFor(
  { in: place, omitsEmpty }: Parameter,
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
      return omitsEmpty
        ? head.queryPairs.filter(
            ([name, sent]) => name !== field.name || sent !== "",
          )
        : head.queryPairs;
    case "cookie":
      return cookiePairsOf(head, field);
  }
}

function styledReadings(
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
  return textReadings(sent, field);
}

function refusedKeys(check: Check, value: unknown): Set<string> {
  const issues = value !== ABSENT ? issuesOf(check, value) : [];
  return new Set(issues.flatMap(({ path }) => path.slice(0, 1).map(String)));
}

/** `ABSENT` where nothing was sent, and `undefined` where JSON is malformed. */
function valueOf(
  parameter: Parameter,
  field: Field,
  all: readonly Parameter[],
  source: ParameterSource,
  strictness: Strictness,
): unknown {
  const sent = sentFor(parameter, field, source);
  if (sent === undefined) return ABSENT;
  const { format, check, revives } = parameter;
  if (format === undefined) {
    const others = (): Parameter[] =>
      all.filter((other) => other !== parameter && other.in === parameter.in);
    const read = (
      own: Field,
      ownCheck: Check,
      leftOut: string[] = [],
    ): unknown => {
      const readings = styledReadings(own, sent, () => [
        ...leftOut,
        ...credentialNames(source.schemes, parameter.in),
        ...others().flatMap((other) => pairNames(fieldOf(other, strictness))),
      ]);
      return readings.length > 0
        ? convertBest(readings, own.outline, ownCheck)
        : ABSENT;
    };
    const value = read(field, check);
    if (typeof sent === "string" || !isFreeForm(field)) return value;
    const refused = refusedKeys(check, value);
    if (refused.size === 0) return value;
    // Free-form objects share the pairs that nothing declares, so each leaves to another what only that accepts.
    const leftOut = others().flatMap((other) => {
      const rival = fieldOf(other, strictness);
      if (other.format || !isFreeForm(rival)) return [];
      const alsoRefused = refusedKeys(other.check, read(rival, other.check));
      return [...refused].filter((key) => !alsoRefused.has(key));
    });
    return read(field, check, leftOut);
  }
  if (format === "form") {
    const credentials = credentialNames(source.schemes, "query");
    const pairs = source.head.queryPairs.filter(
      ([name]) => !credentials.includes(name),
    );
    return pairs.length > 0
      ? formValue(pairs, parameter, field.decode)
      : ABSENT;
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
  { style }: Field,
  value: unknown,
  sent: () => string,
  strictness: Strictness,
): Issue[] {
  if (value === undefined) return [MALFORMED_JSON];
  if (value !== ABSENT)
    return checked(parameter.check, value, sent, strictness);
  if (parameter.in === "path") {
    return [fault("style", `a value in the ${style} style`)];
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
    const group = GROUP_OF[parameter.in];
    const field = fieldOf(parameter, strictness);
    let own: Issue[];
    try {
      const value = valueOf(parameter, field, parameters, source, strictness);
      const sent = (): string =>
        percentDecode(String(sentFor(parameter, field, source)));
      own = issuesIn(parameter, field, value, sent, strictness);
      setValue(
        groups[group],
        parameter.key ?? name,
        value === ABSENT ? undefined : value,
      );
    } catch (error) {
      own = [escapeIssue(error)];
    }
    if (own.length > 0) issues.push(...issuesUnder([group, name], own));
  }
  return groups;
}
