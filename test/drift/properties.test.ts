import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { jsonValue, sampleSchemas } from "../schemas/arbitraries.js";
import { clientOf } from "../schemas/support.js";
import { typeErrors, writeFiles } from "../support/project.js";
import { answering } from "./support.js";

const SEED = Number(process.env.SEED ?? 1);
const schemas = sampleSchemas(60, SEED);
const names = Object.keys(schemas);
const containers = fc
  .sample(jsonValue, { seed: SEED, numRuns: 90 })
  .filter((value) => typeof value === "object" && value !== null);

let client;
/** The answers that drift and are delivered. */
const delivered = [];

beforeAll(async () => {
  client = await clientOf(schemas, {}, names);
  const { api } = client;
  for (const name of names) {
    for (const body of containers.filter((value) => !api[`is${name}`](value))) {
      const server = answering(api, { drift: "defer" }, body);
      const { ok, data } = await api[`get${name}`](server).result();
      if (ok) delivered.push({ name, body, data });
    }
  }
});

/** Reads all of a value, and gives it as source. A read that throws is `thrown`, and its path is kept. */
function sourceOf(value, thrown, path = []) {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const read = (key) => {
    try {
      return sourceOf(value[key], thrown, [...path, key]);
    } catch (error) {
      expect(error).toMatchObject({
        kind: "invalid-response",
        issues: [{ path: [...path, key] }],
      });
      thrown.push([...path, key]);
      return "thrown";
    }
  };
  if (Array.isArray(value)) return `[${[...value.keys()].map(read).join()}]`;
  const members = Object.getOwnPropertyNames(value)
    .map((key) => [JSON.stringify(key), read(key)])
    .filter(([, source]) => source !== undefined);
  return `{${members.map((member) => member.join(":")).join()}}`;
}

test("JSON.stringify gives the wire", () => {
  const wrong = delivered.filter(
    ({ body, data }) => JSON.stringify(data) !== JSON.stringify(body),
  );
  expect(wrong).toEqual([]);
});

test("driftOf names exactly the reads that throw", () => {
  let throwing = 0;
  for (const { data } of delivered) {
    const thrown = [];
    sourceOf(data, thrown);
    expect(client.api.driftOf(data).map(({ path }) => path)).toEqual(thrown);
    if (thrown.length > 0) throwing++;
  }
  expect(throwing).toBeGreaterThan(200);
  expect(delivered.length - throwing).toBeGreaterThan(200);
});

test("every other read gives a value of its type", () => {
  const lines = delivered.map(
    ({ name, data }) => `takes<api.${name}>(exactly(${sourceOf(data, [])}));`,
  );
  writeFiles(client.root, {
    "usage.ts": `import type * as api from "./client/index.js";
      declare const thrown: any;
      // Absent keys are spelt out, or the compiler would refuse an object that shares no key with its type.
      type Absent<T> = T extends readonly unknown[] ? unknown : [keyof T] extends [never] ? unknown : { [K in Exclude<"a" | "b" | "kind" | "x-1", keyof T>]?: never };
      type Mutable<T> = 0 extends 1 & T ? never : T extends object ? { -readonly [K in keyof T]: Mutable<T[K]> } & Absent<T> : T;
      declare function exactly<const T>(value: T): NoInfer<Mutable<T>>;
      declare function takes<T>(value: T): void;
      ${[...new Set(lines)].join("\n")}`,
  });
  expect(typeErrors(client.root)).toEqual([]);
});
