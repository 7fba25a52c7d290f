// An import is a value. A file asks for a symbol's name, and its imports and aliases are settled when it is printed.
import type { Helper } from "../../model/checks/helpers.js";
import type { OperationPlan } from "../../plan/plan.js";

/** A folder of `runtime/`, which a client gets as one file. */
export type RuntimePart =
  | "checks"
  | "client"
  | "codec"
  | "drift"
  | "json-schema"
  | "mock"
  | "oauth"
  | "query"
  | "server"
  | "tools"
  | "wire";

/** Something that generated code can import. */
export interface ImportSymbol {
  readonly name: string;
  /** A generated module by its path in the client, a part of the runtime, a module of the shared folder, or a package. */
  readonly from: string;
  /** The name of an `"entry"` symbol was allotted with the spec's. Any other gets an alias where the spec has its name. */
  readonly origin: "entry" | "module" | "runtime" | "shared" | "package";
  readonly isType?: true;
  /** The name to import it under, where that is free. A `name` of `default` or `*` needs one. */
  readonly alias?: string;
}

export function asType(symbol: ImportSymbol): ImportSymbol {
  return { ...symbol, isType: true };
}

export function runtimeValue(part: RuntimePart, name: string): ImportSymbol {
  return { name, from: part, origin: "runtime" };
}

export function runtimeType(part: RuntimePart, name: string): ImportSymbol {
  return asType(runtimeValue(part, name));
}

/** A function of the runtime that guards are made of. */
export function helper(name: Helper): ImportSymbol {
  return runtimeValue("checks", name);
}

export function sharedValue(from: string, name: string): ImportSymbol {
  return { name, from, origin: "shared" };
}

export function packageValue(from: string, name: string): ImportSymbol {
  return { name, from, origin: "package" };
}

/** What a generated module exports for other modules alone. */
export function moduleValue(from: string, name: string): ImportSymbol {
  return { name, from, origin: "module" };
}

/** What a generated module declares for an entry file to export. */
export function entryValue(from: string, name: string): ImportSymbol {
  return { name, from, origin: "entry" };
}

export const API_CLIENT: ImportSymbol = asType(
  entryValue("client", "ApiClient"),
);

export function functionOf({ module, names }: OperationPlan): ImportSymbol {
  return entryValue(module, names.call);
}
