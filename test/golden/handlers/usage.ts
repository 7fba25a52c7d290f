import { createHandler, type Handlers } from "./output/handlers.js";
import * as api from "./output/index.js";

const operations: Handlers<{ token: { name: string; scopes: string[] } }> = {
  listMembers: ({ query, auth }) => ({
    status: 200,
    headers: { "X-Total-Count": query.ids?.length ?? 0 },
    body: [
      {
        name: auth.token?.name ?? "nobody",
        joined: query.filter?.not?.since ?? new Date(1),
      },
    ],
  }),
  putMember: ({ path, body }) =>
    path.id === 1 ? { status: 200, body } : { status: 404 },
};
const client = api.createClient({
  baseUrl: "http://127.0.0.1",
  auth: { token: "secret" },
  fetch: createHandler({
    operations,
    auth: {
      token: (token) =>
        token === "secret"
          ? { name: "Ada", scopes: ["read", "write"] }
          : undefined,
    },
  }),
});
const joined = new Date(0);

export const pairs = async () => [
  [
    await api.listMembers(client, {
      query: { ids: [1, 2], filter: { not: { since: joined } } },
    }),
    [{ name: "Ada", joined }],
  ],
  [
    await api.putMember(client, {
      path: { id: 1 },
      body: { name: "Ada", password: "p", joined },
    }),
    { name: "Ada", joined },
  ],
];
