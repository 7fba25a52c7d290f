// How outputs write the parts of an operation's signature.
import type { ApiResponse, Content } from "../../model/api.js";
import { contentsFor, isStream, usualTypes } from "../../plan/outcomes.js";
import type { OperationPlan } from "../../plan/plan.js";
import type { Module } from "../files/module.js";
import { asType, entryValue, type ImportSymbol } from "../files/symbols.js";
import { either } from "../text/syntax.js";
import { isUntyped, typeOf } from "./types.js";

function contentType(content: Content, module: Module): string {
  const type = typeOf(content.schema, module);
  return isStream(content)
    ? `${module.global("AsyncIterable")}<${type}>`
    : type;
}

/** The type of the bodies of these responses, for a call that asks for these media types. */
export function bodyType(
  responses: readonly ApiResponse[],
  module: Module,
  asked: readonly string[] = usualTypes(responses),
): string {
  const contents = contentsFor(responses, asked);
  if (
    contents.some((content) => !isStream(content) && isUntyped(content.schema))
  )
    return "unknown";
  const types = contents.map((content) => contentType(content, module));
  const mayBeEmpty = responses.some(({ contents }) => contents.length === 0);
  return either(mayBeEmpty ? [...types, "undefined"] : types);
}

/** The names of a function's parameters. One changes only if it would hide the operation's own function. */
export function parameterNames({
  names: { call },
}: OperationPlan): [client: string, options: string] {
  return [
    call === "client" ? "apiClient" : "client",
    call === "options" ? "input" : "options",
  ];
}

export function optionsTypeOf({ module, names }: OperationPlan): ImportSymbol {
  return asType(entryValue(module, names.options));
}

export function errorTypeOf({ module, names }: OperationPlan): ImportSymbol {
  return asType(entryValue(module, names.error));
}
