import type { Operation } from "./api.js";
import { wordsOf } from "../text/words.js";

/** `GET /pets/{id}/photos` gives `get pets by id photos`. */
export function routeWords({ method, path, parameters }: Operation): string {
  const asWritten = (name: string): string =>
    parameters.find((one) => one.in === "path" && one.name === name)?.alias ??
    name;
  const words = path.replace(
    /\{([^}]*)\}/g,
    (_, name: string) => ` by ${asWritten(name)} `,
  );
  return `${method.toLowerCase()} ${words}`;
}

/** The words that an operation's names are made of: its id, else its method and path. */
export function operationWords(operation: Operation): string {
  const { id = "" } = operation;
  return wordsOf(id).length > 0 ? id : routeWords(operation);
}
