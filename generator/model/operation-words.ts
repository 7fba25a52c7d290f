import type { Operation } from "./api.js";
import { wordsOf } from "../text/words.js";

/** `GET /pets/{id}/photos` gives `get pets by id photos`. */
export function routeWords({ method, path }: Operation): string {
  return `${method.toLowerCase()} ${path.replace(/\{([^}]*)\}/g, " by $1 ")}`;
}

/** The words that an operation's names are made of: its id, else its method and path. */
export function operationWords(operation: Operation): string {
  const { id = "" } = operation;
  return wordsOf(id).length > 0 ? id : routeWords(operation);
}
