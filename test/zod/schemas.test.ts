import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { buildSync } from "esbuild";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { jsonValue, sampleSchemas } from "../schemas/arbitraries.js";
import { clientOf, object, ref } from "../schemas/support.js";
import { contentsOf } from "../support/command.js";
import { linkPackages } from "../support/packages.js";
import { load, typeErrors, writeFiles } from "../support/project.js";
import { claimsOfFit } from "./support.js";

async function zodOf(schemas, options) {
  const { root, api } = await clientOf(schemas, { zod: true, ...options });
  linkPackages(root);
  const file = join(root, "client/zod.ts");
  writeFiles(root, { "fits.ts": claimsOfFit(readFileSync(file, "utf8")) });
  return { root, api, zod: load(file) };
}

test("random schemas give their guards' verdicts, keep each value and fit the client's types", async () => {
  const seed = Number(process.env.SEED ?? 1);
  const { root, api, zod } = await zodOf(sampleSchemas(30, seed));
  const values = fc.sample(jsonValue, { seed, numRuns: 100 });
  const differences = Object.entries(zod).flatMap(([name, schema]) =>
    values.flatMap((value) => {
      const { success, data } = schema.safeParse(value);
      const agrees = success === api[`is${name.slice(1)}`](value);
      const isKept = !success || isDeepStrictEqual(data, value);
      return agrees && isKept ? [] : `${name}: ${JSON.stringify(value)}`;
    }),
  );
  expect(Object.keys(zod).length).toBeGreaterThanOrEqual(90);
  expect(differences.slice(0, 10)).toEqual([]);
  expect(typeErrors(root)).toEqual([]);
});

const string = { type: "string" };
const tagged = (kind, rest) => object({ kind: { const: kind }, ...rest });

test("an open union and a guarded value say what is wrong, and convert to JSON Schema", async () => {
  const { root, zod } = await zodOf(
    {
      Payment: {
        oneOf: [tagged("card", { number: string }), tagged("cash", {})],
      },
      Order: object({ payment: ref("Payment") }),
      Odd: object({ toString: string }),
      Headers: {
        type: "object",
        patternProperties: { "^x-": string },
        additionalProperties: false,
      },
    },
    { unions: "open" },
  );
  const faultsIn = (schema, value, options) =>
    schema
      .safeParse(value, options)
      .error?.issues.map(({ path, message }) => [path.join("."), message]);
  const order = { payment: { kind: "card", number: 1 } };
  expect(faultsIn(zod.zOrder, order)).toEqual([
    ["payment.number", "Invalid input: expected string, received number"],
  ]);
  expect(faultsIn(zod.zOrder, order, { error: ({ code }) => code })).toEqual([
    ["payment.number", "invalid_type"],
  ]);
  expect(faultsIn(zod.zPayment, { kind: "voucher" })).toBeUndefined();
  expect(faultsIn(zod.zOdd, {})).toEqual([
    ["toString", "Invalid input: expected a value, received undefined"],
  ]);
  for (const schema of Object.values(zod))
    expect(schema.toJSONSchema()).toHaveProperty("$schema");
  expect(typeErrors(root)).toEqual([]);
});

describe("zod.ts", () => {
  const SCHEMAS = {
    User: object(
      {
        name: { ...string, maxLength: 2 },
        id: { type: "integer" },
        tags: { type: "array", items: string, uniqueItems: true },
        team: ref("Team"),
      },
      ["name"],
    ),
    Team: object({
      members: { type: "array", items: ref("User") },
      lead: { allOf: [ref("Team"), object({ since: string })] },
    }),
    Admin: { allOf: [ref("User"), object({ rights: string })] },
    Card: {
      ...object({ number: string, expiry: string }, []),
      dependentRequired: { number: ["expiry"] },
    },
    Term: { oneOf: [ref("Sum"), tagged("one", {})] },
    Sum: tagged("sum", { of: { type: "array", items: ref("Term") } }),
    When: {
      anyOf: [object({ a: string }, []), { ...string, format: "date-time" }],
    },
    Odd: object({ toString: string }, []),
    Lonely: object({ unmistakable: { ...string, pattern: "^lonely$" } }),
    z: string,
    integer: { type: "integer" },
  };
  const OPTIONS = { dates: true };
  let root, zod;
  beforeAll(async () => ({ root, zod } = await zodOf(SCHEMAS, OPTIONS)));

  const issuesIn = (schema, value) =>
    schema
      .safeParse(value)
      .error?.issues.map(({ path, code }) => `${path.join(".")}: ${code}`);

  test("has real objects, also through recursion and allOf", () => {
    const rights = zod.zAdmin.pick({ rights: true });
    expect(issuesIn(rights, {})).toEqual(["rights: invalid_type"]);
    expect(zod.zUser.partial().parse({})).toEqual({});
    const renamed = zod.zUser.extend({ name: zod.zInteger });
    expect(renamed.parse({ name: 1, more: 2 })).toEqual({ name: 1, more: 2 });
  });

  test("judges as JSON Schema does where Zod would not", () => {
    const user = { name: "🌲🌲", id: 1e20 };
    expect(zod.zUser.parse(user)).toEqual(user);
    expect(zod.zOdd.parse({})).toEqual({});
    expect(zod.zWhen.parse(new Date(0))).toEqual(new Date(0));
  });

  test("reports each fault at its place", () => {
    const user = { name: "Ada", id: 0.5, tags: ["a", "a"] };
    expect(issuesIn(zod.zUser, user)).toEqual([
      "name: too_big",
      "id: invalid_type",
      "tags: custom",
    ]);
    expect(issuesIn(zod.zCard, { number: "1" })).toEqual([
      "expiry: invalid_type",
    ]);
    const term = { kind: "sum", of: [{ kind: "sum", of: 1 }] };
    expect(issuesIn(zod.zTerm, term)).toEqual(["of.0.of: invalid_type"]);
  });

  test("has types that fit the client's, both ways", () => {
    writeFiles(root, {
      "back.ts": `
        import type * as z from "zod";
        import type { Admin, Term } from "./client/index.js";
        import { zAdmin, type zTerm } from "./client/zod.js";
        export const admin = (value: Admin): z.infer<typeof zAdmin> => value;
        export const term = (value: Term): z.infer<typeof zTerm> => value;
        // @ts-expect-error: no such key
        zAdmin.parse({}).nmae;`,
    });
    expect(typeErrors(root)).toEqual([]);
  });

  test("lets a bundler drop the schemas that are not used", () => {
    const [{ text }] = buildSync({
      stdin: {
        contents: 'export { zAdmin } from "./client/zod.ts"',
        resolveDir: root,
      },
      bundle: true,
      format: "esm",
      external: ["zod"],
      write: false,
    }).outputFiles;
    expect(text).toContain("members");
    expect(text).not.toMatch(/unmistakable|lonely|expiry/);
  });

  test("alone imports a package", async () => {
    const all = contentsOf(join(root, "client"));
    const importers = Object.keys(all).filter(
      (name) => name.endsWith(".ts") && /from "\w/.test(all[name]),
    );
    expect(importers).toEqual(["zod.ts"]);
  });
});
