// What a request must hold, in the terms of the server's runtime. A member is left out where it has its default.
import type * as model from "../../model/api.js";
import { factsOf } from "../../model/facts.js";
import { needsDecoding, wireNameIn } from "../../model/revival.js";
import { UNKNOWN, type Schema } from "../../model/schema.js";
import type { Plan } from "../plan.js";
import type {
  Encoding,
  Encodings,
  Parameter,
  RequestContent,
  RequestRules,
  Scheme,
  Schemes,
} from "../../runtime/server/endpoint.js";
import type { Outline } from "../../runtime/server/parameters/outline.js";
import {
  explodesByDefault,
  usualStyle,
} from "../../runtime/server/parameters/styles.js";
import type { Outlines } from "./outlines.js";
import { isJsonType } from "../../runtime/wire/media-types.js";
import { parameterFormat } from "../../model/styles.js";

function revives(schema: Schema, { definitions }: Outlines): true | undefined {
  return needsDecoding(schema, definitions) || undefined;
}

function outlineUnlessString(
  schema: Schema,
  outlines: Outlines,
): Outline | undefined {
  const outline = outlines.of(schema);
  return outline === "string" ? undefined : outline;
}

function serializationOf(
  { style, explode }: model.Serialization,
  location: Parameter["in"],
): Pick<Encoding, "style" | "explode"> {
  return {
    style: style === usualStyle(location) ? undefined : style,
    explode: explode === explodesByDefault(style) ? undefined : explode,
  };
}

function encodingsOf(
  schema: Schema,
  encodings: readonly model.Encoding[],
  outlines: Outlines,
): Encodings | undefined {
  const { definitions } = outlines;
  const properties = new Map(
    [...factsOf(definitions).properties(schema)].map(([name, property]) => [
      wireNameIn(schema, name, definitions),
      property,
    ]),
  );
  const entries = encodings.flatMap(
    ({ name, contentType, serialization }): [string, Encoding][] => {
      if (serialization)
        return [[name, serializationOf(serialization, "query")]];
      if (!isJsonType(contentType)) return [];
      return [
        [
          name,
          {
            json: outlines.links.check(properties.get(name)?.schema ?? UNKNOWN),
          },
        ],
      ];
    },
  );
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function parameterOf(
  parameter: model.Parameter,
  outlines: Outlines,
): Parameter {
  const { name, required, schema, encodings = [] } = parameter;
  const format = parameterFormat(parameter);
  return {
    name,
    key: parameter.programName === name ? undefined : parameter.programName,
    in: parameter.in,
    required: (required && parameter.in !== "path") || undefined,
    omitsEmpty: parameter.omitsEmpty,
    ...(format ? { format } : serializationOf(parameter, parameter.in)),
    encodings: encodingsOf(schema, encodings, outlines),
    ...(format === "json"
      ? { revives: revives(schema, outlines) }
      : { outline: outlineUnlessString(schema, outlines) }),
    check: outlines.links.check(schema),
  };
}

export function requestContentOf(
  content: Pick<model.Content, "mediaType" | "format" | "schema" | "encodings">,
  outlines: Outlines,
): RequestContent {
  const { mediaType, format, schema, encodings } = content;
  if (format === "bytes" || format === "events")
    return { mediaType, format: "bytes" };
  const check = outlines.links.check(schema);
  if (format === "json" || format === "lines") {
    return { mediaType, format, check, revives: revives(schema, outlines) };
  }
  return {
    mediaType,
    format,
    check,
    outline: outlineUnlessString(schema, outlines),
    encodings: encodingsOf(schema, encodings, outlines),
  };
}

export function requestRulesOf(
  { parameters, body }: Pick<model.Operation, "parameters" | "body">,
  outlines: Outlines,
): RequestRules {
  return {
    parameters:
      parameters.length > 0
        ? parameters.map((one) => parameterOf(one, outlines))
        : undefined,
    body: body && {
      required: body.required || undefined,
      contents: body.contents.map((content) =>
        requestContentOf(content, outlines),
      ),
    },
  };
}

function schemeOf(scheme: model.SecurityScheme | undefined): Scheme {
  switch (scheme?.kind) {
    case "apiKey":
      return { kind: "apiKey", in: scheme.in, parameter: scheme.parameter };
    case "token":
      return { kind: "token", prefix: scheme.prefix };
    case "basic":
      return { kind: "basic" };
    case undefined:
      return { kind: "external" };
  }
}

/** The schemes that the API declares, and those that an operation names though no request can carry them. */
export function schemesOf({ schemes, operations }: Plan): Schemes {
  const named = operations.flatMap(({ scopes }) =>
    scopes.flatMap((requirement) => [...requirement.keys()]),
  );
  const names = new Set([...schemes.map(({ name }) => name), ...named.sort()]);
  return Object.fromEntries(
    [...names].map((name) => [
      name,
      schemeOf(schemes.find((scheme) => scheme.name === name)),
    ]),
  );
}
