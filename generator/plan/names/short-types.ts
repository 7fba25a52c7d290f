// What `names: "short"` would call a schema that the spec names.
import type { Operation } from "../../model/api.js";
import type { Definition } from "../../model/schema.js";
import { pascalCase } from "../../support/words.js";
import { beforeRoute } from "./short-functions.js";

/** What follows a type's name in .NET: `, Shop.Core, Version=1.0.0.0, Culture=neutral`, or in an argument `, Shop.Core` alone. */
const ASSEMBLY =
  /,\s*[^,[\]]+,\s*Version=[^[\]]*|,\s*[^,[\]]+(?=\])(?<=`\d+\[\[.*)/g;

/** The number of a .NET type's arguments, as in ``Page`1``. */
const ARITY = /`\d+/g;

/** `Shop.Models.` before `Pet`, or `shop__models__`, as Pydantic writes it. */
const NAMESPACE =
  /(?<![\p{L}\p{N}_])(?:(?:[\p{L}\p{N}_-]+\.)+|(?:\p{Ll}[\p{Ll}\p{N}_]*__))(?=\p{Lu})/gu;

/** More than this would be about as long as the whole name. */
const MOST_QUALIFIERS = 4;

/** FastAPI's name for a body that it puts together from a function's arguments. */
const ASSEMBLED_BODY = /^Body_(.+)/;

/** A name with only the last `kept` parts of each namespace in it. */
function qualified(name: string, kept: number): string {
  return name.replace(NAMESPACE, (namespace) => {
    const parts = namespace.split(/\.|__/).slice(0, -1);
    return ` ${parts.slice(Math.max(parts.length - kept, 0)).join(" ")} `;
  });
}

/** `api.v2.call.call_event` gives `call_event`: without the version, and without a part that the next repeats. */
function withoutRepeats(name: string): string {
  return name
    .replace(/^(?:api\.)?v\d+\./, "")
    .split(".")
    .filter((part, index, parts) => !parts[index + 1]?.startsWith(`${part}_`))
    .join(".");
}

/** The operation whose body FastAPI has named after it, by the id of that schema. */
export function assembledBodies(
  operations: readonly Operation[],
  definitions: ReadonlyMap<string, Definition>,
): Map<string, Operation> {
  const senders = new Map<string, Set<Operation>>();
  for (const operation of operations) {
    for (const { schema } of operation.body?.contents ?? []) {
      if (schema.kind !== "ref") continue;
      const id = definitions.get(schema.id)!.inputOf ?? schema.id;
      if (ASSEMBLED_BODY.test(definitions.get(id)!.name))
        senders.set(id, (senders.get(id) ?? new Set()).add(operation));
    }
  }
  return new Map(
    [...senders].flatMap(([id, [only, ...others]]) =>
      others.length === 0 ? [[id, only!]] : [],
    ),
  );
}

/** For a body that several operations send, or none. */
function bodyWithoutRoute(
  name: string,
  operations: readonly Operation[],
): string[] {
  const [, id] = ASSEMBLED_BODY.exec(name) ?? [];
  if (id === undefined) return [];
  return [
    // Where the route is no longer in the spec, a version shows where it began.
    /^(.+?)_(?:api_)?v\d+_.+_(?:get|put|post|patch|delete)$/.exec(id)?.[1],
    ...operations.map((operation) => beforeRoute(id, operation)),
  ].flatMap((start) => (start ? `${start} body` : []));
}

/** The names that a schema could have, the best first. A later one is for where an earlier is contested. */
export function shortTypeNames(
  { name, sdkName }: Definition,
  operations: readonly Operation[],
): string[] {
  const plain = name.replace(ASSEMBLY, "").replace(ARITY, "");
  // FastAPI has two schemas for a model that reads otherwise than it writes. Both have its name in an SDK.
  const [direction = ""] = /-(?:Input|Output)$/.exec(name) ?? [];
  return [
    ...(sdkName ? [sdkName, sdkName + direction] : []),
    ...bodyWithoutRoute(name, operations),
    ...Array.from({ length: MOST_QUALIFIERS + 1 }, (_, kept) =>
      qualified(withoutRepeats(plain), kept),
    ),
    plain,
  ].map(pascalCase);
}
