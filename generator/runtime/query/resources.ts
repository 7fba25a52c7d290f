import type { Client } from "../client/call-types.js";
import { fillTemplate } from "../wire/templates.js";
import type { QueryKey } from "./cache-keys.js";

/** What `invalidateQueries`, `removeQueries` and their like take. */
export interface QueryFilter {
  readonly predicate: (query: { queryKey: readonly unknown[] }) => boolean;
}

/** An object is a `Date`, or a value of one of the `scalars`. */
export type PathValue = string | number | bigint | boolean | object;

/** An operation's path, its key, and the names of its path's parameters in their order. */
export type Keyed<Api> = readonly [
  path: string,
  keyOf: (client: Api, options: never) => QueryKey,
  ...parameters: string[],
];

/** Paths to one resource may name its variables differently. */
function shapeOf(path: string): string {
  return `${fillTemplate(path, () => "{}").replace(/\/$/, "")}/`;
}

/** `7`, `7n` and `"7"` make one URL. */
function asSent(value: unknown): string {
  if (typeof value === "object") return JSON.stringify(value);
  return String(value).replace(/(?<=^-?\d+)n$/, "");
}

function pathValuesOf(key: readonly unknown[]): Record<string, unknown> {
  return Object(Object(key[2]).path);
}

/** Matches the client's queries at a path and below it. `values` are those of its first variables. */
export function queriesAt<Api extends Client>(
  operations: readonly Keyed<Api>[],
  client: Api,
  path: string,
  values: readonly PathValue[],
): QueryFilter {
  const keys = operations
    .filter(([own]) => shapeOf(own).startsWith(shapeOf(path)))
    .map(([, keyOf, ...names]) => {
      const given = values.map((value, index) => [names[index], value]);
      return keyOf(client, { path: Object.fromEntries(given) } as never);
    });
  return {
    predicate: ({ queryKey }) =>
      keys.some(
        (key) =>
          key.every(
            (part, index) =>
              typeof part !== "string" || part === queryKey[index],
          ) &&
          Object.entries(pathValuesOf(key)).every(
            ([name, value]) =>
              asSent(value) === asSent(pathValuesOf(queryKey)[name]),
          ),
      ),
  };
}
