import * as api from "./output/index.js";

export const create = (client: api.ApiClient): Promise<api.Account> =>
  api.createAccount(client, { body: { name: "a", password: "b" } });
// @ts-expect-error a response has no password
export const password = (account: api.Account): unknown => account.password;

export const accepted = [
  api.isAccount({ id: "1", name: "a" }),
  api.isTeamInput([{ name: "a", password: "b" }]),
  api.isAccountInput({ id: "1", name: "a", password: "b" }),
];
export const rejected = [
  api.isAccount({ name: "a" }),
  api.isAccountInput({ name: "a" }),
  api.isAccount({ id: "1", name: "a", other: 1 }),
];
