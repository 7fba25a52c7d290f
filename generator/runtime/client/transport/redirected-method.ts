// What a redirect does to a method and a body. A bundle with only `GET` and `HEAD` has none of this.
import { copyHeaders } from "../../wire/headers.js";
import type { Draft, Hop } from "../operation.js";
import { BODY_HEADER, CONDITION_HEADER } from "./transport.js";

function turnsIntoGet(status: number, method: string): boolean {
  if (status === 303) return true;
  return (status === 301 || status === 302) && method === "POST";
}

/** A condition was about the write, and would fail the reading of its result. */
function asGet(hop: Hop): Hop {
  const headers = copyHeaders(hop.headers, (value, name) =>
    BODY_HEADER.test(name) || CONDITION_HEADER.test(name) ? undefined : value,
  );
  return { ...hop, method: "GET", headers, body: undefined };
}

/** The step for a method that a redirect may turn into `GET`, by the rules of Fetch. */
export function mayBecomeGet(request: Draft): void {
  request.redirected = (hop, status) => {
    if (turnsIntoGet(status, hop.method)) return asGet(hop);
    const needsSpentStream = hop.body !== undefined && request.closeStream;
    return needsSpentStream ? undefined : hop;
  };
}
