import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { integer, json, object, ref, string } from "../diff/support.js";
import { clientFor } from "../support/client.js";
import { load, openapi } from "../support/project.js";
import { errorsWith, serve } from "./support.js";

const SPEC = openapi({
  paths: {
    "/pets/{id}": {
      get: {
        parameters: [
          { name: "id", in: "path", required: true, schema: integer },
        ],
        responses: {
          200: json(ref("Pet")),
          404: json(object({ reason: string })),
        },
      },
    },
  },
  components: {
    schemas: {
      Pet: object({ name: string, "tags?": { type: "array", items: string } }),
    },
  },
});

const CONSUMER = `
  import { sValidator } from "@hono/standard-validator";
  import type { StandardSchemaV1 } from "@standard-schema/spec";
  import { Hono } from "hono";
  import createClient from "openapi-fetch";
  import { petSchema, type Pet } from "./client/index.js";
  import type { paths } from "./client/openapi.js";

  export async function nameOf(baseUrl: string, id: number): Promise<string> {
    const client = createClient<paths>({ baseUrl });
    // @ts-expect-error: the id is a number
    const wrong = () => client.GET("/pets/{id}", { params: { path: { id: "1" } } });
    const { data, error } = await client.GET("/pets/{id}", { params: { path: { id } } });
    return data ? (data satisfies Pet).name : error.reason;
  }

  petSchema satisfies StandardSchemaV1<unknown, Pet>;

  export const app = new Hono().post("/pets", sValidator("json", petSchema), (context) => {
    const pet = context.req.valid("json");
    // @ts-expect-error: a pet has no age
    void pet.age;
    return context.text((pet satisfies Pet).name);
  });
`;

let errors, consumer;
beforeAll(async () => {
  const { root } = await clientFor(SPEC, { openapiTypes: true });
  errors = errorsWith(root, CONSUMER);
  consumer = load(join(root, "consumer.ts"));
});

test("both libraries get their types from the client", () => {
  expect(errors).toEqual([]);
});

test("openapi-fetch calls a server through openapi.ts", async () => {
  const baseUrl = await serve(({ pathname }) =>
    pathname === "/pets/1"
      ? { body: { name: "Rex" } }
      : { status: 404, body: { reason: "gone" } },
  );
  expect(await consumer.nameOf(baseUrl, 1)).toBe("Rex");
  expect(await consumer.nameOf(baseUrl, 2)).toBe("gone");
});

test("Hono's standard validator takes a schema object", async () => {
  const post = (body) =>
    consumer.app.request("/pets", {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    });
  expect(await (await post({ name: "Rex" })).text()).toBe("Rex");
  const refused = await post({ name: "Rex", tags: [1] });
  expect(refused.status).toBe(400);
  expect((await refused.json()).error).toMatchObject([{ path: ["tags", 0] }]);
});
