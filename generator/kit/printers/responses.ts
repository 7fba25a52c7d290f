// The types of what a call gives.
import type { Module } from "../files/module.js";
import { asType, entryValue, runtimeType } from "../files/symbols.js";
import { dataKey } from "./data-printer.js";
import { bodyType } from "./operations.js";
import { braces } from "../text/syntax.js";
import type { ApiResponse } from "../../model/api.js";
import { usualTypes, type Outcomes } from "../../plan/outcomes.js";

function statusKey({ status }: ApiResponse): string {
  return dataKey(status);
}

/** `headers` is the type of the headers that the failures declare, if they declare any. */
export function errorType(
  { failures }: Outcomes,
  headers: string | undefined,
  module: Module,
): string {
  const bodies = failures.map(
    (response) => `${statusKey(response)}: ${bodyType([response], module)}`,
  );
  const callError = module.use(asType(entryValue("client", "CallError")));
  const byStatus = bodies.length > 0 ? braces(bodies, ";") : "object";
  return `${callError}<${byStatus}${headers ? `, ${headers}` : ""}>`;
}

/** The successes as a union that `status` narrows; `undefined` where all have one type of body. */
export function successType(
  { successes }: Outcomes,
  module: Module,
  asked: readonly string[] = usualTypes(successes),
): string | undefined {
  const types = successes.map((one) => bodyType([one], module, asked));
  if (new Set(types).size < 2) return undefined;
  const bodies = successes.map(
    (response, index) => `${statusKey(response)}: ${types[index]}`,
  );
  const others =
    successes.find(({ status }) => status === "2XX") ?? successes[0]!;
  const byStatus = module.use(runtimeType("client", "ByStatus"));
  return `${byStatus}<${braces(bodies, ";")}, ${statusKey(others)}>`;
}
