// How a client writes parameters, and the fields of forms.
import type { Content, Parameter, Serialization } from "../../model/api.js";
import { factsOf } from "../../model/facts.js";
import type { Definitions, Schema } from "../../model/schema.js";
import { DELIMITERS, parameterFormat } from "../../model/styles.js";
import { resolve } from "../../model/walk.js";
import { GROUP_OF } from "../../runtime/server/endpoint.js";
import { applied, literal, record, type Term } from "./terms.js";
import { isJsonType } from "../../runtime/wire/media-types.js";

function bareStyle(
  { style, explode }: Pick<Serialization, "style" | "explode">,
  location: Parameter["in"],
): Term {
  const unlessDefault = (byDefault: boolean): Term | undefined =>
    record([["explode", explode !== byDefault && literal(explode)]]);
  switch (style) {
    case "simple":
    case "label":
    case "matrix":
      return applied(style, unlessDefault(false));
    case "form":
    case "cookie": {
      const cookie = style === "form" ? "formCookie" : "plainCookie";
      const name = location === "cookie" ? cookie : "form";
      return applied(name, unlessDefault(true));
    }
    case "deepObject":
      return applied(style);
    default: {
      const delimiter = literal(DELIMITERS[style]!);
      if (location !== "query") return applied("joined", delimiter);
      return explode ? applied("form") : applied("delimited", delimiter);
    }
  }
}

function styleOf(
  serialization: Serialization,
  location: Parameter["in"],
): Term {
  const bare = bareStyle(serialization, location);
  if (!serialization.allowReserved || location === "header") return bare;
  return applied(location === "query" ? "reserved" : "reservedInPath", bare);
}

/** Whether every value is a scalar, or with `lists` also a list of scalars. */
function isFlat(
  schema: Schema,
  lists: boolean,
  definitions: Definitions,
): boolean {
  const types = factsOf(definitions).types(schema);
  if (types.includes("object")) return false;
  if (!types.includes("array")) return true;
  if (!lists) return false;
  const target = resolve(schema, definitions);
  if (target.kind === "union")
    return target.members.every((member) => isFlat(member, true, definitions));
  return (
    target.kind === "array" &&
    [...target.prefix, target.items].every((item) =>
      isFlat(item, false, definitions),
    )
  );
}

/** The styles and media types of the fields of a form or a multipart body. */
export function fieldStyles({
  format,
  encodings,
}: Pick<Content, "format" | "encodings">): Term | undefined {
  return record(
    encodings.map(({ name, contentType, serialization }) => {
      if (serialization) return [name, styleOf(serialization, "query")];
      if (!contentType) return [name, undefined];
      if (format === "multipart") return [name, literal(contentType)];
      return [name, isJsonType(contentType) && applied("jsonField")];
    }),
  );
}

function contentStyle(parameter: Parameter): Term {
  const { in: location, encodings = [] } = parameter;
  const format = parameterFormat(parameter);
  if (location === "header")
    return applied(format === "json" ? "jsonHeader" : "simple");
  if (format === "form")
    return applied("formQuery", fieldStyles({ format, encodings }));
  const placed = bareStyle(
    location === "path" || location === "querystring"
      ? { style: "simple", explode: false }
      : { style: "form", explode: true },
    location,
  );
  return format === "json" ? applied("asJson", placed) : placed;
}

/** `undefined` where the runtime writes the parameter rightly with no style. */
function parameterStyle(
  parameter: Parameter,
  definitions: Definitions,
): Term | undefined {
  const { mediaType, schema, allowReserved, style, explode } = parameter;
  if (mediaType) return contentStyle(parameter);
  if (parameter.multiSegment)
    return applied("segments", styleOf(parameter, "path"));
  const isPlain =
    !allowReserved &&
    (style === "simple" || style === "form") &&
    isFlat(schema, style === "simple" || explode, definitions);
  return isPlain ? undefined : styleOf(parameter, parameter.in);
}

export function parameterStyles(
  parameters: readonly Parameter[],
  definitions: Definitions,
): Term | undefined {
  return record(
    parameters
      .filter((one) => one.in !== "cookie")
      .map((one) => [
        `${GROUP_OF[one.in]}.${one.name}`,
        parameterStyle(one, definitions),
      ]),
  );
}

export function cookieStep(
  parameters: readonly Parameter[],
  definitions: Definitions,
): Term | undefined {
  const cookies = parameters.filter((one) => one.in === "cookie");
  if (cookies.length === 0) return undefined;
  return applied(
    "cookies",
    record(cookies.map((one) => [one.name, parameterStyle(one, definitions)])),
  );
}
