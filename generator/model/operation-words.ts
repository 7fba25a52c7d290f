import type { Operation } from "./api.js";
import { wordsOf } from "../support/words.js";
import { fillTemplate } from "../runtime/wire/templates.js";

/** `GET /pets/{id}/photos` gives `get pets by id photos`. */
export function routeWords({ method, path }: Operation): string {
  const words = fillTemplate(path, (name) => ` by ${name} `);
  return `${method.toLowerCase()} ${words}`;
}

/** The words that an operation's names are made of: its id, else its method and path. */
export function operationWords(operation: Operation): string {
  const { id = "" } = operation;
  return wordsOf(id).length > 0 ? id : routeWords(operation);
}

/** `GET /pets/{id}` */
export function routeOf({ method, path }: Operation): string {
  return `${method} ${path}`;
}

/** Tells apart even the operations of one route, which a spec may write as `/files#copy` and `/files#move`. */
export function identityOf(operation: Operation): string {
  return `${routeOf(operation)} ${operation.at.pointer}`;
}

/** The segments that name resources: `/api/v1/pets/{id}/photos` has `pets` and `photos`. */
export function resourceSegments(path: string): string[] {
  return fillTemplate(path, () => "")
    .split("/")
    .filter((segment) => !/^(?:api|v\d+(?:\.\d+)*|)$/i.test(segment));
}
