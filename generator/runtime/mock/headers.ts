import { encodedBy, type Codec } from "../checks/codec.js";
import { joined, jsonHeader, simple } from "../client/request/styles.js";
import { declaredFor } from "../server/statuses.js";
import { buildValue, type BuildOptions } from "./build.js";
import type { Recipe } from "./recipe.js";
import type { Route } from "./routes.js";

/** A header that a response declares. */
export interface MockHeader {
  readonly name: string;
  readonly recipe: Recipe;
  readonly codec?: Codec;
  readonly isJson?: true;
  readonly explode?: true;
  /** Between the items of a list, where that is not a comma. */
  readonly delimiter?: string;
}

function textOf(header: MockHeader, options: BuildOptions): string {
  const { name, recipe, isJson, explode = false, delimiter } = header;
  const plain = delimiter ? joined(delimiter) : simple({ explode });
  const write = isJson ? jsonHeader() : plain;
  return write(
    name,
    encodedBy(header.codec, buildValue([recipe], options)),
    String,
  );
}

/** Adds each header that the status declares and that is not set yet. */
export function addDeclaredHeaders(
  headers: Headers,
  route: Route,
  status: number,
  options: BuildOptions,
): void {
  // A status without headers must not get those of its range.
  const byStatus = Object.fromEntries(
    Object.keys(route.responses).map((key) => [
      key,
      route.headers?.[key] ?? [],
    ]),
  );
  for (const header of declaredFor(byStatus, status) ?? []) {
    if (headers.has(header.name)) continue;
    try {
      headers.set(header.name, textOf(header, options));
    } catch {
      // No value was found, or none that a header can hold. A client does without it.
    }
  }
}
