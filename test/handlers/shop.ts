import { openapi } from "../support/project.js";
import {
  DONE,
  integer,
  listOf,
  object,
  ref,
  reply,
  string,
} from "./support.js";

const id = {
  name: "id",
  in: "path",
  required: true,
  schema: { ...integer, format: "int64", minimum: 1 },
};
const text = (name, rest = {}) => ({
  name,
  in: "path",
  required: true,
  schema: string,
  ...rest,
});
const get = (operationId, responses, rest = {}) => ({
  get: { operationId, responses, ...rest },
});
const secured = (operationId, security) =>
  get(operationId, { 200: reply({}) }, { security });
const secret = { ...string, writeOnly: true };

export const SHOP = openapi({
  paths: {
    "/pets": {
      ...get(
        "listPets",
        { 200: reply(listOf(ref("Pet"))) },
        {
          parameters: [
            { name: "limit", in: "query", schema: { ...integer, maximum: 50 } },
          ],
        },
      ),
      post: {
        operationId: "addPet",
        security: [{ key: [] }],
        requestBody: { required: true, ...reply(ref("Pet")) },
        responses: {
          201: reply(ref("Pet")),
          "4XX": reply(object({ reason: string })),
          409: { description: "" },
          default: reply(string, "text/plain"),
        },
      },
    },
    "/pets/mine": get("myPet", { 200: reply(ref("Pet")) }),
    "/pets/{id}": {
      parameters: [id],
      ...get("getPet", { 200: reply(ref("Pet")), 404: { description: "" } }),
      head: { operationId: "hasPet", responses: DONE },
    },
    "/{shop}/pets/mine": get(
      "myPetAt",
      { 200: reply(string) },
      { parameters: [text("shop")] },
    ),
    "/search/{word}": {
      post: {
        operationId: "search",
        parameters: [
          text("word"),
          { name: "q", in: "query", schema: string },
          { name: "theme", in: "cookie", schema: string },
        ],
        requestBody: reply(
          object({ q: string }),
          "application/x-www-form-urlencoded",
        ),
        responses: { 200: reply({}) },
      },
    },
    "/files/{name}.{type}": get(
      "getFile",
      { 200: reply({}, "image/*") },
      { parameters: [text("name"), text("type")] },
    ),
    "/keys/{key+}/acl": get(
      "getAcl",
      { 200: reply(string) },
      { parameters: [text("key")] },
    ),
    "/bucket?cors": { delete: { operationId: "dropCors", responses: DONE } },
    "/notes": {
      post: {
        operationId: "addNote",
        requestBody: {
          content: {
            ...reply({}).content,
            ...reply(string, "text/plain").content,
          },
        },
        responses: DONE,
      },
    },
    "/feed": get("feed", { 200: reply(ref("User"), "text/event-stream") }),
    "/log": get("log", {
      200: {
        description: "",
        content: {
          ...reply(listOf(ref("Pet"))).content,
          ...reply(ref("Pet"), "application/jsonl").content,
        },
      },
    }),
    "/quota": get("quota", {
      204: {
        description: "",
        headers: {
          "X-RateLimit-Left": {
            required: true,
            schema: { ...integer, minimum: 0 },
          },
          "X-Reset": { schema: { ...string, format: "date-time" } },
          "X-Zones": { schema: listOf(integer) },
          "X-Owner": { schema: object({ name: string, pin: secret }) },
        },
      },
    }),
    "/cached": get("cached", {
      204: {
        description: "",
        headers: { "X-Total-Count": { schema: integer } },
      },
    }),
    "/team": get("team", { 200: reply(ref("Team")) }),
    "/either": secured("either", [{ key: [] }, { oauth: ["read"] }]),
    "/both": secured("both", [{ login: [], session: [], signed: [] }]),
    "/maybe": secured("maybe", [{}, { key: [] }]),
    "/tls": secured("tls", [{ certificate: [] }]),
  },
  webhooks: {
    "pet.born": {
      post: {
        requestBody: reply(object({ type: string, pet: ref("Pet") })),
        responses: DONE,
      },
    },
    "pet.sold": {
      post: {
        requestBody: reply(object({ type: string, pet: ref("Pet") })),
        responses: DONE,
      },
    },
    note: {
      post: { requestBody: reply(string, "text/plain"), responses: DONE },
    },
    ping: {
      post: { requestBody: reply(object({ zen: string })), responses: DONE },
    },
    loudPing: {
      post: {
        requestBody: reply(object({ zen: string, volume: integer })),
        responses: DONE,
      },
    },
  },
  components: {
    securitySchemes: {
      key: { type: "apiKey", in: "header", name: "X-Key" },
      signed: { type: "apiKey", in: "query", name: "sig" },
      session: { type: "apiKey", in: "cookie", name: "sid" },
      login: { type: "http", scheme: "basic" },
      oauth: {
        type: "oauth2",
        flows: {
          clientCredentials: {
            tokenUrl: "https://shop.invalid/token",
            scopes: { read: "" },
          },
        },
      },
      certificate: { type: "mutualTLS" },
    },
    schemas: {
      Pet: {
        ...object({
          name: { ...string, minLength: 1 },
          born: { ...string, format: "date-time" },
        }),
        required: ["name"],
      },
      User: {
        ...object({ name: string, password: secret, boss: ref("User") }),
        required: ["name", "password"],
      },
      Door: object({ kind: { const: "door" }, password: string }),
      Team: {
        type: "object",
        properties: {
          users: listOf(ref("User")),
          byName: { type: "object", additionalProperties: ref("User") },
          admin: { allOf: [ref("User"), object({ pin: secret })] },
          either: { anyOf: [ref("User"), ref("Door")] },
          keys: {
            type: "object",
            patternProperties: { "^public": string, "^old": secret },
            additionalProperties: secret,
          },
          pins: listOf(secret),
          settings: {
            ...object({ token: secret }),
            additionalProperties: string,
          },
        },
      },
    },
  },
});

const accepting = (valid) => (credential) =>
  credential === valid ? `caller ${valid}` : undefined;

export const AUTH = {
  key: accepting("k"),
  signed: accepting("a b"),
  session: accepting("s"),
  login: ({ username, password }) => password === "p:é" && username,
  oauth: (token) => token !== "expired" && { scopes: [token] },
  certificate: (request) => request.headers.get("x-subject"),
};
