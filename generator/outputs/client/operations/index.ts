import type { Operation } from "../../../model/api.js";
import { byText, kebabCase } from "../../../text/words.js";
import { DEVICE } from "../../../plan/layout.js";
import { Module, type EmitContext } from "../../../kit/module.js";
import { addOperation } from "./operation.js";

/** Tags that give the same file name share the file, so no two names differ only in case. */
export function fileOf({ tags: [tag] }: Operation): string {
  const name = tag === undefined ? "default" : kebabCase(tag) || "other";
  return name.replace(DEVICE, "$&-operations");
}

/** The operations by the file of their first tag. Files and operations are in the order of their names. */
export function operationsByFile({
  api,
  names,
}: EmitContext): [string, Operation[]][] {
  const files = new Map<string, Operation[]>();
  const operations = api.operations.toSorted((a, b) =>
    byText(names.operation(a).call, names.operation(b).call),
  );
  for (const operation of operations) {
    const file = fileOf(operation);
    if (!files.has(file)) files.set(file, []);
    files.get(file)!.push(operation);
  }
  return [...files].sort(([a], [b]) => byText(a, b));
}

export function emitOperations(context: EmitContext): Module[] {
  return operationsByFile(context).map(([file, operations]) => {
    const module = new Module(`operations/${file}`, context);
    for (const operation of operations) addOperation(operation, module);
    return module;
  });
}
