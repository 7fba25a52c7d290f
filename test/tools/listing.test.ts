import { describe, expect, it } from "vitest";
import { object, ref } from "../schemas/support.js";
import { openapi } from "../support/project.js";
import { ajvFor, brokenRules, DRAFTS } from "./judges.js";
import { offer, textOf, withTools } from "./support.js";

const namesOf = (list) => list.map(({ name }) => name);

describe("a tool", () => {
  it("keeps the rules of strict clients", async () => {
    const { list } = await offer();
    expect(list.flatMap(brokenRules)).toEqual([]);
    expect(new Set(namesOf(list)).size).toBe(13);
  });

  it("has a name that depends only on its function's", async () => {
    const { list } = await offer();
    const changed = list.filter((tool) => tool.name !== tool.operation.name);
    expect(namesOf(changed)).toMatchInlineSnapshot(`
      [
        "getTheVeryLongNameThatSomeBackEndDerivesFromItsClassAnd-6d0062c9",
        "getTheVeryLongNameThatSomeBackEndDerivesFromItsClassAnd-85307322",
        "gr__e-d353a267",
      ]
    `);
  });

  it("has the spec's words, and hints by its method", async () => {
    const { tools } = await offer();
    expect(tools.listTickets).toMatchObject({
      title: "List tickets",
      description: "List tickets\n\nThe newest come first.",
    });
    expect(tools.putFolder.description).toBe("Deprecated. PUT /folders");
    const hints = ({ annotations: hint }) => [
      hint.readOnlyHint,
      hint.destructiveHint,
      hint.idempotentHint,
    ];
    expect(hints(tools.listTickets)).toEqual([true, false, true]);
    expect(hints(tools.createTicket)).toEqual([false, undefined, false]);
    expect(hints(tools.updateOwner)).toEqual([false, true, false]);
    expect(hints(tools.putFolder)).toEqual([false, true, true]);
    expect(hints(tools.deleteTicket)).toEqual([false, true, true]);
    for (const { annotations, operation } of Object.values(tools)) {
      expect(annotations).toMatchObject({
        consequentialHint: operation.method !== "GET",
        untrustedContentHint: true,
      });
    }
  });

  it("shows no credential, cookie, fixed value or header of the client", async () => {
    const fixed = { path: { org: "acme" }, query: { tenant: "t-1" } };
    const { tools } = await offer({ fixed }, undefined, {
      headers: { "x-trace": "on" },
    });
    const { properties, required } = tools.listTickets.inputSchema;
    expect(Object.keys(properties)).toEqual(["query", "headers"]);
    expect(Object.keys(properties.query.properties)).toEqual([
      "filter",
      "limit",
      "since",
    ]);
    expect(Object.keys(properties.headers.properties)).toEqual([
      "X-Page-Token",
    ]);
    expect(required).toBeUndefined();
    expect(JSON.stringify(tools)).not.toMatch(/acme|t-1|127\.0|key-1/);
  });

  it("asks for the request shape, less a fixed property in each alternative", async () => {
    const { tools } = await offer({
      fixed: { body: { team: "red", queue: "q" } },
    });
    const bodyOf = (name) => tools[name].inputSchema.properties.body;
    expect(Object.keys(bodyOf("createTicket").properties)).toEqual([
      "subject",
      "due",
      "pin",
    ]);
    expect(bodyOf("updateOwner").anyOf.map(({ required }) => required)).toEqual(
      [["user"], ["bot"], ["nobody"]],
    );
    expect(JSON.stringify(bodyOf("updateOwner"))).not.toContain("team");
  });

  it("cuts recursion after three levels", async () => {
    const { tools } = await offer();
    const { body } = tools.putFolder.inputSchema.properties;
    const third = body.properties.child.properties.child;
    expect(third.required).toEqual(["name"]);
    expect(third.properties.child).toEqual({
      type: "object",
      description: "A Folder, as above.",
      properties: {},
      additionalProperties: {},
    });
  });

  it("has an outputSchema only on request", async () => {
    expect((await offer()).tools.listTickets).not.toHaveProperty(
      "outputSchema",
    );
  });
});

it("bounds schemas that all refer to each other, and refuses no value that the spec takes", async () => {
  const names = [..."ABCDEFGHIJKL"];
  const linked = object(
    Object.fromEntries(names.map((name) => [name, ref(name)])),
    [],
  );
  const schemas = {
    ...Object.fromEntries(names.map((name) => [name, linked])),
    Chain: object({ next: { anyOf: [ref("Chain"), { const: 0 }] } }),
  };
  const post = (schema) => ({
    post: {
      requestBody: { content: { "application/json": { schema } } },
      responses: {},
    },
  });
  const paths = {
    "/dense": post(ref("A")),
    "/other": post({ not: ref("Chain") }),
  };
  const { api } = await withTools(openapi({ paths, components: { schemas } }));
  const [dense, other] = api.createTools(api.createClient());
  expect(JSON.stringify(dense.inputSchema).length).toBeLessThan(250_000);
  expect(JSON.stringify(dense.inputSchema)).toContain("not spelt out here");
  const input = { body: { next: { next: { next: { next: { next: 1 } } } } } };
  expect(other.schema["~standard"].validate(input).issues).toBeUndefined();
  expect(ajvFor(DRAFTS[0]).validate(other.inputSchema, input)).toBe(true);
});

it("finds a fixed property behind references, in a body that is too large to write out", async () => {
  const many = (count, schema) =>
    object(
      Object.fromEntries(
        Array.from({ length: count }, (_, index) => [`p${index}`, schema]),
      ),
      [],
    );
  const schemas = {
    Body: { anyOf: [ref("Wide"), object({ other: { type: "string" } })] },
    Wide: { allOf: [many(50, ref("Leaf")), ref("Scoped")] },
    Scoped: object({ tenant: { type: "string" } }),
    Leaf: many(50, { type: "string" }),
  };
  const post = {
    requestBody: { content: { "application/json": { schema: ref("Body") } } },
    responses: {},
  };
  const { api } = await withTools(
    openapi({ paths: { "/a": { post } }, components: { schemas } }),
  );
  const client = api.createClient({
    baseUrl: "http://127.0.0.1",
    fetch: async (_, { body }) => new Response(body),
  });
  const [tool] = api.createTools(client, { fixed: { body: { tenant: "t" } } });
  expect(JSON.stringify(tool.inputSchema)).toContain(
    "A Leaf, not spelt out here.",
  );
  expect(textOf(await tool.execute({ body: {} }))).toBe('{"tenant":"t"}');
});

describe("createTools", () => {
  it.each([
    [{ readOnly: true, include: ["tickets"] }, ["listTickets"]],
    [
      { include: ["tickets"], exclude: ["deleteTicket"] },
      ["createTicket", "listTickets"],
    ],
    [{ include: ({ method }) => method === "PUT" }, ["putFile", "putFolder"]],
    [{ include: [] }, []],
  ])("selects by %o", async (options, names) => {
    expect(namesOf((await offer(options)).list)).toEqual(names);
  });

  it.each([
    [{ exclude: ["deleteTickets"] }, 'exclude has "deleteTickets"'],
    [
      { fixed: { path: { organisation: "a" } } },
      "No operation has fixed.path.organisation",
    ],
    [
      { fixed: { query: { tenant: undefined } } },
      "fixed.query.tenant is undefined",
    ],
    [{ maxResultBytes: NaN }, "maxResultBytes must be"],
  ])("refuses %o", async (options, message) => {
    await expect(offer(options)).rejects.toThrow(message);
  });
});

it("shows only the values of an open enum, and gives a long description once in a large schema", async () => {
  const description = "The state in which the order is. ".repeat(10);
  const State = { description, enum: ["new", "paid"] };
  const names = Array.from({ length: 80 }, (_, index) => `step${index}`);
  const Order = object(
    Object.fromEntries(names.map((name) => [name, ref("State")])),
  );
  const content = { "application/json": { schema: ref("Order") } };
  const post = {
    requestBody: { content },
    responses: { 200: { description: "Kept", content } },
  };
  const { api } = await withTools(
    openapi({
      paths: { "/orders": { post } },
      components: { schemas: { Order, State } },
    }),
    { enums: "open" },
  );
  const [{ inputSchema }] = api.createTools(api.createClient());
  const { step0, step1 } = inputSchema.properties.body.properties;
  const listed = { type: "string", enum: ["new", "paid"] };
  expect(step0).toEqual({
    description: expect.stringContaining("state"),
    ...listed,
  });
  expect(step1).toEqual(listed);
});
