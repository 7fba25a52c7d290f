import type { Content, Parameter, Serialization } from "../../../model/api.js";
import { factsOf } from "../../../model/facts.js";
import { namesJson, parameterFormat } from "../../../model/media-types.js";
import type { Schema } from "../../../model/schema.js";
import { DELIMITERS } from "../../../model/styles.js";
import { resolve } from "../../../model/walk.js";
import type { Module } from "../../../kit/files/module.js";
import { braces, invoke } from "../../../kit/text/syntax.js";
import { quote, valueKey } from "../../../kit/text/literals.js";
import { runtimeValue } from "../../../kit/files/symbols.js";
import type { OperationPlan } from "../../../plan/plan.js";
import { GROUP_OF } from "../../../plan/groups.js";

function style(
  name: string,
  module: Module,
  ...args: (string | false)[]
): string {
  return invoke(module.use(runtimeValue("client", name)), ...args);
}

function bareStyle(
  { style: name, explode }: Serialization,
  location: Parameter["in"],
  module: Module,
): string {
  const unlessDefault = (byDefault: boolean): string | false =>
    explode !== byDefault && `{ explode: ${explode} }`;
  switch (name) {
    case "simple":
    case "label":
    case "matrix":
      return style(name, module, unlessDefault(false));
    case "form":
    case "cookie": {
      if (location !== "cookie")
        return style("form", module, unlessDefault(true));
      const cookie = name === "form" ? "formCookie" : "plainCookie";
      return invoke(
        module.use(runtimeValue("client", cookie)),
        unlessDefault(true),
      );
    }
    case "deepObject":
      return style(name, module);
    default:
      if (location !== "query")
        return style("joined", module, quote(DELIMITERS[name]!));
      return explode
        ? style("form", module)
        : style("delimited", module, quote(DELIMITERS[name]!));
  }
}

/** An expression of the runtime's type `Style`. */
function styleOf(
  serialization: Serialization,
  location: Parameter["in"],
  module: Module,
): string {
  const bare = bareStyle(serialization, location, module);
  if (!serialization.allowReserved || location === "header") return bare;
  return style(
    location === "query" ? "reserved" : "reservedInPath",
    module,
    bare,
  );
}

/** Whether every value is a scalar, or with `lists` also a list of scalars. */
function isFlat(schema: Schema, lists: boolean, module: Module): boolean {
  const { api } = module.plan;
  const types = factsOf(api.definitions).types(schema);
  if (types.includes("object")) return false;
  if (!types.includes("array")) return true;
  const target = resolve(schema, api.definitions);
  if (lists && target.kind === "union") {
    return target.members.every((member) => isFlat(member, true, module));
  }
  return (
    lists &&
    target.kind === "array" &&
    [...target.prefix, target.items].every((item) =>
      isFlat(item, false, module),
    )
  );
}

/** The styles and media types of the fields of a form or a multipart body. */
export function encodingsOf(
  { format, encodings }: Pick<Content, "format" | "encodings">,
  module: Module,
): string | undefined {
  const entries = encodings.flatMap(({ name, contentType, serialization }) => {
    const key = valueKey(name);
    if (serialization)
      return `${key}: ${styleOf(serialization, "query", module)}`;
    if (format === "multipart")
      return contentType ? `${key}: ${quote(contentType)}` : [];
    if (!namesJson(contentType)) return [];
    return `${key}: ${invoke(module.use(runtimeValue("client", "jsonField")))}`;
  });
  return entries.length > 0 ? braces(entries) : undefined;
}

function contentStyle(
  parameter: Parameter,
  module: Module,
): string | undefined {
  const format = parameterFormat(parameter);
  const isJson = format === "json";
  if (parameter.in === "header")
    return style(isJson ? "jsonHeader" : "simple", module);
  if (format === "form") {
    return invoke(
      module.use(runtimeValue("client", "formQuery")),
      encodingsOf(
        { format: "form", encodings: parameter.encodings ?? [] },
        module,
      ) ?? false,
    );
  }
  const placed = bareStyle(
    ["path", "querystring"].includes(parameter.in)
      ? { style: "simple", explode: false, allowReserved: false }
      : { style: "form", explode: true, allowReserved: false },
    parameter.in,
    module,
  );
  return isJson ? style("asJson", module, placed) : placed;
}

/** `undefined` where the runtime writes the parameter rightly with no style. */
function parameterStyle(
  parameter: Parameter,
  module: Module,
): string | undefined {
  const { mediaType, schema, allowReserved, explode } = parameter;
  if (mediaType) return contentStyle(parameter, module);
  if (parameter.multiSegment) {
    return style("segments", module, styleOf(parameter, "path", module));
  }
  const isPlain =
    !allowReserved &&
    (parameter.style === "simple" || parameter.style === "form") &&
    isFlat(schema, parameter.style === "simple" || explode, module);
  return isPlain ? undefined : styleOf(parameter, parameter.in, module);
}

function styleEntries(
  parameters: readonly Parameter[],
  keyOf: (parameter: Parameter) => string,
  module: Module,
): string | undefined {
  const entries = parameters.flatMap((parameter) => {
    const expression = parameterStyle(parameter, module);
    return expression ? `${valueKey(keyOf(parameter))}: ${expression}` : [];
  });
  return entries.length > 0 ? braces(entries) : undefined;
}

export function stylesOf(
  { parameters }: OperationPlan,
  module: Module,
): string | undefined {
  return styleEntries(
    parameters.filter((parameter) => parameter.in !== "cookie"),
    (parameter) => `${GROUP_OF[parameter.in]}.${parameter.name}`,
    module,
  );
}

export function cookieStep(
  { parameters }: OperationPlan,
  module: Module,
): string | undefined {
  const cookies = parameters.filter((parameter) => parameter.in === "cookie");
  if (cookies.length === 0) return undefined;
  return invoke(
    module.use(runtimeValue("client", "cookies")),
    styleEntries(cookies, ({ name }) => name, module),
  );
}
