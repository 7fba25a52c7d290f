import type { Step } from "../http/operation.js";

/** Tells the mock `fetch` which of several operations on one URL is calling. A fragment is never sent. */
export function labelled(operation: string): Step {
  return ({ url }) => {
    url.hash = encodeURIComponent(operation);
  };
}
