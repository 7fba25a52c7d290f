import type { Operation } from "../../model/api.js";
import { byText, kebabCase } from "../../names/words.js";
import { DEVICE } from "../layout.js";
import { Module, type EmitContext } from "../module.js";
import { addOperation } from "./operation.js";

/** Tags that give the same file name share the file, so no two names differ only in case. */
export function fileOf({ tags: [tag] }: Operation): string {
  const name = tag === undefined ? "default" : kebabCase(tag) || "other";
  return name.replace(DEVICE, "$&-operations");
}

/** A module for each first tag, with its operations in the order of their names. */
export function emitOperations(context: EmitContext): Module[] {
  const { api, names } = context;
  const modules = new Map<string, Module>();
  const operations = api.operations.toSorted((a, b) =>
    byText(names.operation(a).call, names.operation(b).call),
  );
  for (const operation of operations) {
    const path = `operations/${fileOf(operation)}`;
    const module = modules.get(path) ?? new Module(path, context);
    modules.set(path, module);
    addOperation(operation, module);
  }
  return [...modules.values()];
}
