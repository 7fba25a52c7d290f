import type { Operation } from "../../model/api.js";
import type { Module } from "../../kit/module.js";
import { quote } from "../../kit/text.js";

function urlOf({ method, path }: Operation): string {
  return `${method} ${path.replace(/\{[^{}]*\}/g, "{}")}`;
}

/** In a client with mocks, the request step that names an operation whose URL is also another's. */
export function labelStep(
  operation: Operation,
  module: Module,
): string | undefined {
  const { api, names, settings } = module.context;
  if (!settings.mocks) return undefined;
  const url = urlOf(operation);
  const isShared = api.operations.some(
    (other) => other !== operation && urlOf(other) === url,
  );
  if (!isShared) return undefined;
  return `${module.value("runtime/mock/label", "labelled")}(${quote(names.operation(operation).call)})`;
}
