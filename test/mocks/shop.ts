import { openapi } from "../support/project.js";
import { object, ref, reply } from "./support.js";

const string = { type: "string" };
const integer = { type: "integer" };
const list = (items) => ({ type: "array", items });
const id = { name: "id", in: "path", required: true, schema: string };
const query = (name, schema) => ({ name, in: "query", schema });
const get = (operationId, responses, rest = {}) => ({
  get: { operationId, responses, ...rest },
});
const pets = list(ref("Pet"));

export const PAGINATION = {
  byCursor: {
    style: "cursor",
    parameter: "after",
    next: "meta.next",
    items: "pets",
  },
  byRequiredCursor: {
    style: "cursor",
    parameter: "after",
    next: "last",
    items: "pets",
  },
  byOffset: { style: "offset", parameter: "offset" },
  byPage: { style: "page", parameter: "page", items: "pets" },
  byLink: { style: "link" },
};

/** An API with one of each kind of response, and with names that the mocks use too. */
export const SHOP = openapi({
  openapi: "3.2.0",
  servers: [
    {
      url: "https://shop.invalid/api/{version}",
      variables: { version: { default: "v1" } },
    },
  ],
  paths: {
    "/pets": {
      post: {
        operationId: "addPet",
        requestBody: { required: true, ...reply(ref("Pet")) },
        responses: { 201: reply(ref("Pet")), 202: { description: "" } },
      },
    },
    "/pets/{id}": {
      parameters: [id],
      ...get("getPet", {
        200: reply(ref("Pet")),
        404: reply(object({ missing: string })),
        "4XX": reply(object({ reason: string })),
        default: reply(object({ trace: integer })),
      }),
      delete: {
        operationId: "removePet",
        responses: { 204: { description: "" } },
      },
    },
    "/pets/mine": get("myPet", {
      200: reply(ref("Pet"), "application/json", {
        example: { id: 1, name: "Rex" },
      }),
    }),
    "/pets/{id}.png": get(
      "photo",
      { 200: reply({}, "image/*") },
      { parameters: [id] },
    ),
    "/motto": get(
      "motto",
      { 200: reply({ ...string, pattern: "^w(oo)+f$" }, "text/plain") },
      { servers: [{ url: "https://shop.invalid/other" }] },
    ),
    "/log": get("log", {
      200: {
        description: "",
        content: { "application/jsonl": { itemSchema: ref("Pet") } },
      },
    }),
    "/ticks": get("ticks", {
      200: {
        description: "",
        content: {
          "text/event-stream": {
            itemSchema: object({
              event: { const: "tick" },
              data: {
                ...string,
                contentMediaType: "application/json",
                contentSchema: ref("Pet"),
              },
            }),
          },
        },
      },
    }),
    "/notes": get("notes", { 200: reply(string, "text/event-stream") }),
    "/raw": get("raw", { 200: reply(undefined, "text/event-stream") }),
    "/chat": {
      post: {
        operationId: "chat",
        requestBody: reply({
          type: "object",
          properties: { stream: { type: "boolean" } },
        }),
        responses: {
          200: {
            description: "",
            content: {
              "application/json": { schema: object({ whole: string }) },
              "text/event-stream": { schema: object({ delta: string }) },
            },
          },
        },
      },
    },
    "/by-cursor": get(
      "byCursor",
      {
        200: reply(
          object({
            pets,
            meta: object({ next: { type: ["string", "null"] } }),
          }),
        ),
      },
      { parameters: [query("after", string)] },
    ),
    "/by-required-cursor": get(
      "byRequiredCursor",
      { 200: reply(object({ pets, last: string })) },
      { parameters: [query("after", string)] },
    ),
    "/by-offset": get(
      "byOffset",
      { 200: reply(pets) },
      { parameters: [query("offset", integer)] },
    ),
    "/by-page": get(
      "byPage",
      { 200: reply(object({ pets })) },
      { parameters: [query("page", { ...integer, default: 0 })] },
    ),
    "/by-link": get("byLink", { 200: reply(pets) }),
    "/twin": get("twin", { 204: { description: "" } }),
    "/twin#a": get("twinA", { 200: reply(object({ a: string })) }),
    "/twin#b": get("twinB", { 201: reply(object({ b: integer })) }),
    "/door": get("door", { 200: reply(ref("Lock")) }),
    "/route": get("route", { 200: reply(ref("JSON")) }),
    "/json": get("json", { default: reply(ref("pet")) }),
    "/mock": get("mockLock", {}),
  },
  components: {
    schemas: {
      Pet: {
        ...object({
          id: { ...integer, format: "int64", minimum: 1 },
          name: { ...string, maxLength: 20 },
          born: { ...string, format: "date-time" },
          friends: pets,
        }),
        required: ["id", "name"],
      },
      Lock: object({
        code: { ...string, pattern: "^(?=secret-handshake$).*$" },
      }),
      JSON: object(
        { at: { ...string, format: "date-time" } },
        { examples: [{ at: "2020-01-02T03:04:05Z" }] },
      ),
      pet: object({
        "*/ `${x}`": ref("RegExp"),
        constructor: string,
        required: string,
      }),
      RegExp: { ...string, pattern: "^\\p{Lu}/$" },
      factory: { enum: ["a", "b"] },
      Fetch: object({ file: { ...string, contentMediaType: "image/png" } }),
      MockError: { type: "boolean" },
    },
  },
});
