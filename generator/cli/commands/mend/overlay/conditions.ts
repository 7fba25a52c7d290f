// Says in JSONPath (RFC 9535) what a value is, so that an action can ask for it.
import { isDeepStrictEqual } from "node:util";
import { jsonpath, type JSONValue } from "json-p3";
import type { SpecNode } from "../../../../spec/load/node.js";
import { isRecord } from "../../../../support/json.js";

/** The tests of a filter, given the query for the value that they are about. */
export type Conditions = (query: string) => string[];

/** A scalar as JSONPath writes it. */
export function literal(value: unknown): string {
  const json = JSON.stringify(value);
  if (typeof value !== "string") return json;
  return `'${json.slice(1, -1).replace(/\\.|'/g, (part) => (part === '\\"' ? '"' : part === "'" ? "\\'" : part))}'`;
}

export function segment(key: string): string {
  return /^[a-z_]\w*$/i.test(key) ? `.${key}` : `[${literal(key)}]`;
}

export function filter(tests: readonly string[]): string {
  return tests.length > 0 ? `[?${[...new Set(tests)].join(" && ")}]` : "[*]";
}

export function isScalar(value: unknown): boolean {
  return typeof value !== "object" || value === null;
}

/** Holds for this value alone, whatever the order of its lists and the wording of its descriptions. */
export function equals(query: string, value: unknown): string[] {
  if (value === undefined) return [`!${query}`];
  // JSONPath cannot write YAML's `.inf` and `.nan`.
  if (typeof value === "number" && !Number.isFinite(value)) return [query];
  if (isScalar(value)) return [`${query} == ${literal(value)}`];
  const members = Object.entries(value as object);
  return [
    `length(${query}) == ${members.length}`,
    ...members.flatMap(([key, member]) => {
      if (Array.isArray(value)) return query + filter(equals("@", member));
      const isProse = key === "description" && typeof member === "string";
      return isProse ? [] : equals(query + segment(key), member);
    }),
  ];
}

/** Holds while a schema is of the same kind: its type, or else what it refers to or combines. */
export function sameKind(query: string, schema: SpecNode): string[] {
  const named = [schema.get("type"), schema.get("$ref")].filter(
    // A mapping here is a property of that name.
    ({ exists, value }) => exists && !isRecord(value),
  );
  const combined = ["allOf", "oneOf", "anyOf"]
    .map((keyword) => schema.get(keyword))
    .filter(({ value }) => named.length === 0 && Array.isArray(value));
  return [
    ...named.flatMap(({ key, value }) => equals(query + segment(key), value)),
    ...combined.flatMap((list) =>
      list.items().map((member) => {
        const tests = sameKind("@", member);
        return (
          query + segment(list.key) + (tests.length > 0 ? filter(tests) : "")
        );
      }),
    ),
  ];
}

/** A test that `value` passes and `other` fails, as near the top as there is one. */
function difference(value: unknown, other: unknown): string | undefined {
  const pairs: [string, unknown, unknown][] = [["@", value, other]];
  let byProse: string | undefined;
  for (const [query, mine, theirs] of pairs) {
    if (isDeepStrictEqual(mine, theirs)) continue;
    let test: string | undefined;
    if (isRecord(mine) && isRecord(theirs)) {
      for (const key of new Set([mine, theirs].flatMap(Object.keys))) {
        const [left, right] = [mine, theirs].map((one) =>
          Object.hasOwn(one, key) ? one[key] : undefined,
        );
        pairs.push([query + segment(key), left, right]);
      }
    } else if (theirs === undefined) test = query;
    else test = equals(query, mine).join(" && ");
    if (/\.(description|examples?)\b/.test(query)) byProse ??= test;
    else if (test) return test;
  }
  return byProse;
}

/** What a member of a list is known by: its tag, its name, its first properties or its kind. */
function identity(member: SpecNode): string[] {
  const properties = member.get("properties").members();
  const tags = properties.flatMap((property) => {
    const query = `@.properties${segment(property.key)}`;
    const [first, second] = property.get("enum").items();
    if (property.get("const").exists)
      return equals(`${query}.const`, property.get("const").value);
    return first && !second
      ? `${query}.enum${filter(equals("@", first.value))}`
      : [];
  });
  const names = [member.get("title"), member.get("name")].flatMap(
    ({ key, text, value }) =>
      text === undefined ? [] : equals(`@.${key}`, value),
  );
  const shape = properties
    .slice(0, 3)
    .map(({ key }) => `@.properties${segment(key)}`);
  const own = [tags, names, shape].find(({ length }) => length > 0);
  return own ?? sameKind("@", member);
}

/** The tests that pick a member of a list wherever it stands. Only an equal sibling passes them too. */
export function distinction(member: SpecNode): string[] {
  const tests = identity(member);
  for (const { value } of member.parent!.items()) {
    if (!jsonpath.match(`$${filter(tests)}`, [value as JSONValue])) continue;
    const test = difference(member.value, value);
    if (test) tests.push(test);
  }
  return tests;
}
