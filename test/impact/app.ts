// A program that uses the shop in many ways. The comment on a line names the changes that must touch it, and no
// others may. `maybe` stands for any that are reported as uncertain.
export const APP = {
  "src/client.ts": `import { createClient } from "./api/index.js";
export const client = createClient({ // server
  headers: { "x-tenant": "acme" }, // tenant
});
export const local = createClient({ baseUrl: "http://localhost" });
export { getOrder as fetchOrder, type Order as Purchase } from "./api/index.js";
export * as shop from "./api/index.js";`,

  "src/reads.ts": `import * as api from "@/api/index.js";
import { getMe, getOwner, watchOrders, type Order } from "@/api/index.js";
import { client, fetchOrder, shop, type Purchase } from "./client.js";
const path = { id: "1" };
const order = await fetchOrder(client, { path });
order.item.trim(); // item
order.total.toFixed();
order["item"]; // item
order.id; // id
const { item: what, total } = order; // item
const { ship: { city } = { city: "" }, ...rest } = order; // city
rest.item; // item
order.ship?.zip;
order.notes?.["a"]?.text; // text
(await api.getOrder(client, { path })).item; // item
(await shop.getOrder(client, { path })).item; // item
[order].map(({ item }) => item); // item
[order].filter((one) => one.ship).filter(Boolean).map((one) => one.total);
fetchOrder(client, { path }).then((one) => one.item); // item
const [first] = await Promise.all([fetchOrder(client, { path })]);
first.item; // item
const byId = new Map([["a", order]]);
byId.get("a")?.item; // item
for await (const event of await watchOrders(client)) event.item; // item
const result = await fetchOrder(client, { path }).result();
if (result.ok) result.data.item; // item
const copy = { ...order, extra: 1 };
copy.item; // item
const label = (one: Pick<Purchase, "item" | "total">) =>
  one.item; // item
label(order);
type Item = Order["item"]; // item
interface Mine extends Order { mine: true }
export const own = (one: Mine) => one.item; // item
const show = (one: { item: string }) => one.item;
show(order); // item
[order].map(show); // item
const sum = (one: { total: number }) => one.total;
sum(order);
const named = <T extends { item: string }>(one: T) => one.item;
named(order); // item
async function retry<T>(run: () => Promise<T>): Promise<T> { return run(); }
(await retry(() => fetchOrder(client, { path }))).item; // item
class Store { last?: Order; set(one: Order) { this.last = one; } }
new Store().last?.item; // item
if ("item" in order) total; // item
let later: string;
({ item: later } = order); // item
for ({ item: later } of [order]) later; // item
order.hasOwnProperty("item"); // item
({ item: "mine" }).item;
(await getMe(client)).item;
(await getMe(client)).name;
(await getOwner(client)).name; // owner
const { getMe: whoAmI } = api;
(await whoAmI(client)).name;
function getOrder() { return { item: "" }; }
getOrder().item;`,

  "src/enums.ts": `import { getOrder, type Order, type Status } from "./api/index.js";
import { client } from "./client.js";
const order = await getOrder(client, { path: { id: "1" } });
if (order.status === "lost") order.total; // lost
if (order.status === "open") order.total;
const { status } = order;
if ("lost" !== status) order.total; // lost
export function colour(one: Status) {
  switch (one) {
    case "open": return 1;
    case "lost": return 2; // lost
  }
}
const LOST = "lost";
order.status == LOST; // lost
["paid", "lost"].includes(order.status); // lost
new Set(["paid"]).has(order.status);
Object.is(order.status, "lost"); // lost
["lost"].some((one) => one === order.status); // lost
for (const one of ["paid"]) one === order.status;
new Map([["lost", 1]]).get(order.status); // lost
order.status.toUpperCase() === "LOST"; // lost
export type Lost = Extract<Status, "lost">; // lost
export type LostOrder = Order & { status: "lost" }; // lost
const isGone = (text: string) => text === "lost"; // lost
isGone(order.status);
export const words: Record<Status, string> = {
  open: "", paid: "",
  lost: "", // lost
};
export const start: Status = "lost"; // lost
type Weather = "lost" | "open" | "paid";
export const other = (one: Weather) => one === "lost";
[order].map((one) => one.status).filter((one) => one === "lost"); // lost
order.size; // size
export const sizes: Record<NonNullable<Order["size"]>, number> = { s: 1, m: 2, l: 3 }; // size
if (order.pay.kind === "card") order.pay.last4;
if (order.pay.kind === "cash") // cash
  order.pay.change; // cash`,

  "src/writes.ts": `import { cancelOrder, createOrder, getMe, listOrders, listOrdersItems, watchOrders, type Draft, type ListOrdersOptions } from "./api/index.js";
import { client } from "./client.js";
await listOrders(client); // sort
await listOrders(client, { // sort
  query: { limit: 40 }, // limit
});
await listOrders(client, { query: { limit: 30, sort: "old" } });
const SMALL = 10, LARGE = 45;
await listOrders(client, { query: { limit: SMALL, sort: "old" } });
await listOrders(client, { query: { limit: Math.random() ? SMALL : LARGE, sort: "old" } }); // limit
export const some = (limit: number) => listOrders(client, { query: { limit, sort: "old" } }); // limit
const few = (limit = 5) => listOrders(client, { query: { limit, sort: "old" } });
few(); few(20);
const many = ({ size }: { size: number }) => listOrders(client, { query: { limit: size, sort: "old" } }); // limit
many({ size: 1 }); many({ size: 31 });
let growing = 1;
growing *= 2;
await listOrders(client, { query: { limit: growing, sort: "old" } }); // limit
const query = {
  limit: 40, // limit
  sort: "old" as const,
};
await listOrders(client, { query });
const defaults = { limit: 41, sort: "old" as const };
await listOrders(client, { query: { ...defaults, limit: 1 } });
const changed = { limit: 1, sort: "old" as const }; // limit
changed.limit = 50;
await listOrders(client, { query: changed });
const typed: NonNullable<ListOrdersOptions["query"]> = { sort: "old" };
typed.limit = 49; // limit
typed.limit = 9;
await listOrders(client, { query: typed });
const list = (options: ListOrdersOptions) => listOrders(client, { ...options, retries: 1 });
list({ query: { limit: 44, sort: "old" } }); // limit
const run = <O, R>(call: (c: typeof client, options: O) => R, options: O) => call(client, options);
run(listOrders, { query: { limit: 44, sort: "old" } }); // limit
run(listOrders, { query: { limit: 4, sort: "old" } });
const bind = <A extends unknown[], R>(call: (c: typeof client, ...rest: A) => R) => (...rest: A) => call(client, ...rest);
const bound = bind(listOrders);
bound({ query: { limit: 44, sort: "old" } }); // limit
bound(); // sort
for await (const one of listOrdersItems(client, { query: { limit: 40, sort: "old" } })) // limit
  one.item; // item
const page = await listOrders(client, { query: { sort: "old" },
  headers: { "X-Tenant": "a" }, // tenant
}).result();
if (page.ok) page.declaredHeaders["x-rate"]; // rate
if (page.ok) page.headers.get("X-Rate"); // rate
Promise.resolve(client).then(listOrders); // sort
await cancelOrder(client, { path: { id: "1" } }); // cancel
const calls = { stop: cancelOrder }; // cancel
await calls.stop(client, { path: { id: "1" } }); // cancel
await getMe(client);
await createOrder(client, { body: { item: "short", tags: ["a"] } }); // scopes
await createOrder(client, { // scopes count
  body: {
    item: "rather too long", // length
    tags: ["a", "too long"], // tag
    lines: [{ sku: "a" }],
    gift: true, // gift
  },
});
export const draft: Draft = { item: "a", lines: [{ sku: "a", count: 1 }] };
const made = await createOrder(client, { body: draft }).result(); // scopes
if (!made.ok && made.error.kind === "api") {
  if (made.error.status === 422)
    made.error.body.reason; // reason
  if (made.error.status === 409) made.error.text; // conflict
}
await createOrder(client, { // scopes count
  body: { item: "a", lines: ["a"].map((sku) => ({ sku })) } });`,

  "src/node_modules/tools/package.json": `{ "types": "index.d.ts" }`,
  "src/node_modules/tools/index.d.ts": `export function save<T>(value: T): void;
export function sortBy<T>(list: T[], keys: string | string[]): T[];
export function useForm<T>(options: { values: T }): { values: T; field(name: string): unknown };
export function renamed<T>(value: T): { [K in keyof T & string as Uppercase<K>]: T[K] };`,

  "src/escapes.ts": `import * as api from "./api/index.js";
import { createContext, useContext, useEffect, useState } from "react";
import { renamed, save, sortBy, useForm } from "tools";
import { client } from "./client.js";
const order = await api.getOrder(client, { path: { id: "1" } });
export const loose: any = order; // maybe
(order as any).item; // maybe
(order as unknown as { item: string }).item; // maybe
export const pick = (key: keyof typeof order) => order[key]; // maybe
(order as unknown as Record<string, string>)["a"]; // maybe
JSON.stringify({ order }); // maybe
Object.entries(order); // maybe
for (const key in order) key; // maybe
useState(order)[0].total;
useState(order)[0].item; // item
useEffect(() => {}, [order]);
useContext(createContext<api.Order | null>(null))?.total;
save(order); // maybe
sortBy([order], "total");
sortBy([order], ["ship.city"]); // maybe
sortBy([order], String(order.total)); // maybe
useForm({ values: order }); // maybe
renamed(order); // maybe
Reflect.get(order, "item"); // maybe
Reflect.get(order, "total");
type Getters<T> = { [K in keyof T & string as \`get\${K}\`]: T[K] };
export type Mine = Getters<api.Order>; // maybe
const loosely = (call: (...rest: any[]) => void) => call(client, {});
loosely(api.listOrders); // maybe
export const rate = (response: Response) => response.headers.get("x-rate"); // maybe
export const etag = (response: Response) => response.headers.get("etag");
order.status.startsWith("lo"); // maybe
const dump = <T>(one: T) => JSON.stringify(one);
dump(order); // maybe
const same = <T>(one: T) => one;
same(order).total;
JSON.stringify(order.total);
JSON.stringify(await api.getMe(client));
Array.isArray(order); Boolean(order);
await api.listOrders(client, JSON.parse("{}")); // maybe
export const pass = (options: api.ListOrdersOptions) => api.listOrders(client, options); // maybe
export const map = (query: Record<string, never>) => api.listOrders(client, { query }); // maybe
export const dynamic = (name: string) => (api as any)[name]; // maybe`,

  "src/view.tsx": `import { useInfiniteQuery, useMutation, useQuery } from "@tanstack/react-query";
import type { Order } from "./api/index.js";
import { createOrderMutation, getOrderQuery, listOrdersInfiniteQuery, listOrdersQuery } from "./api/queries.js";
import { client } from "./client.js";
const Row = ({ order }: { order: Order }) => <li>{order.item}</li>; // item
const Title = (props: { item: string }) => <h1>{props.item}</h1>;
export function Orders({ size }: { size: number }) {
  const { data } = useQuery(listOrdersQuery(client, { query: { limit: size, sort: "old" } }));
  const one = useQuery({
    ...getOrderQuery(client, { path: { id: "1" } }),
    select: (order) => order.item, // item
  });
  const all = useInfiniteQuery(listOrdersInfiniteQuery(client, { query: { sort: "old" } }));
  all.data?.pages.flatMap((page) => page.data.data).map((order) => order.item); // item
  const create = useMutation(createOrderMutation(client)); // scopes
  const save = () => create.mutate({ body: { item: "rather too long" } }); // length
  return <ul onClick={save}>
    {data?.data.map((order) => <Row key={order.total} order={order} />)}
    {data?.data.map((order) => <Title {...order} />)}{/* item */}
  </ul>;
}
export const page = <Orders size={10} />;`,

  "src/service.ts": `import { EventEmitter } from "node:events";
import * as api from "./api/index.js";
import { client } from "./client.js";
const sort = "old";
enum Size { Page = 20, All = 50 }
const SETTINGS = { small: 5, large: 48 } as const;
interface Filter { limit: number; sort: "old" }
export class Orders {
  private size = 42;
  constructor(private readonly own = client) {}
  page() { return api.listOrders(this.own, { query: { limit: Size.Page, sort } }); }
  all() { return api.listOrders(this.own, { query: { limit: Size.All, sort } }); } // limit
  small() { return api.listOrders(this.own, { query: { limit: SETTINGS.small, sort } }); }
  large() { return api.listOrders(this.own, { query: { limit: SETTINGS.large, sort } }); } // limit
  sized() { return api.listOrders(this.own, { query: { limit: this.size, sort } }); } // limit
  by(query: Filter) { return api.listOrders(this.own, { query }); } // limit
  perhaps(old?: boolean) { return api.listOrders(this.own, { query: { sort: old ? sort : undefined } }); } // sort
  spread(old?: boolean) { return api.listOrders(this.own, { query: { ...(old && { sort }) } }); } // sort
  partly(more: Partial<NonNullable<api.ListOrdersOptions["query"]>>) { return api.listOrders(this.own, { query: { ...more } }); } // maybe
  async first(): Promise<{ item: string } | undefined> {
    return (await this.page()).data[0]; // item
  }
  async *each() { yield* api.listOrdersItems(this.own, { query: { sort } }); }
}
for await (const { item } of new Orders().each()) item; // item
for (const limit of [10, 50]) await api.listOrders(client, { query: { limit, sort } }); // limit
const paged = (limit: number) => api.listOrders(client, { query: { limit, sort } }); // limit
paged(1); [50].map(paged);
const optionsFor = (limit: number) => ({ query: { limit, sort } } as const); // limit
await api.listOrders(client, optionsFor(40));
await api.listOrders.call(undefined, client, { query: { limit: 40, sort } }); // limit
const bound = api.listOrders.bind(undefined, client);
await bound({ query: { limit: 40, sort } }); // limit
const args = [client, { query: { limit: 40, sort } }] as const; // limit
await api.listOrders(...args);
await api.listOrders(client, { query: { limit: 40 as any, sort } }); // limit
await api.listOrders(client, { query: { limit: 40, sort } } as api.ListOrdersOptions); // limit
await api.listOrders(client, { query: { ["limit"]: 40, sort } }); // limit
await api.listOrders(client, { query: { sort }, headers: { "x-tenant": "a" } }); // tenant
const tags: string[] = [];
tags.push("too long");
await api.createOrder(client, { body: { item: "a", tags } }); // scopes tag
const widen = (one: Filter) => { one.limit = 50; };
const narrow: Filter = { limit: 1, sort };
widen(narrow);
await api.listOrders(client, { query: narrow }); // limit
const lazy = await import("./api/index.js");
await lazy.cancelOrder(client, { path: { id: "1" } }); // cancel
const order = await api.getOrder(client, { path: { id: "1" } });
const orders = [order];
const grown = { query: { limit: 1, sort: "old" as const } }; // limit
grown.query.limit += 100;
await api.listOrders(client, grown);
const all = (...list: { item: string }[]) => list;
all(...orders); // item
const orElse = ({ one = order }: { one?: { item: string } }) => one; // item
type Item = typeof order.item; // item
function either(one: api.Order): void;
function either(one: any) { one.item; }
either(order); // maybe
const column = <T>(key: keyof T) => (one: T) => one[key];
column<api.Order>("item"); // maybe
const isLost = (text: string) => text === "lost";
orders.map((one) => one.status).filter(isLost); // maybe
order.status in { lost: 1 }; // lost
const labels: Record<string, string> = { lost: "" }; // lost
labels[order.status];
const pluck = <T, K extends keyof T>(list: T[], key: K) => list.map((one) => one[key]);
pluck(orders, "item"); // maybe
new EventEmitter().emit("order", order); // maybe
const cache: Record<string, unknown> = {};
cache.last = order; // maybe
const list: object[] = [];
list.push(order); // maybe
Object.values({ a: order }).map((one) => one.item); // item
Object.values(order); // maybe
structuredClone(order).item; // item
orders.sort((a, b) => a.total - b.total).reduce((sum, one) => sum + one.total, 0);
orders.reduce<Record<string, api.Order>>((all, one) => ({ ...all, [one.total]: one }), {});
const views: { item: string }[] = orders; // item
const view: { ship?: { city: string } } = order; // city
const { status: state, ...others } = order;
JSON.stringify(others); // maybe
const held = { state: order.status };
held.state === "lost"; // lost
const statusOf = (one: api.Order) => one.status;
statusOf(order) !== "lost"; // lost
interface Row { state: string }
const row: Row = { state: order.status };
row.state === "lost"; // lost
export const rows = orders.map((one): Row => ({ state: one.status })).filter((one) => one.state === "lost"); // lost
String(order.status) === "lost"; // lost
try { await api.getMe(client); } catch (error) { JSON.stringify(error); }
class Box<T> { constructor(readonly value: T) {} dump() { return JSON.stringify(this.value); } }
new Box(order); // maybe
export const kept = { ...order, total: 2 } satisfies api.Order;
export const merged: api.Order = { ...order, total: 2 };
export default { load: () => api.getOwner(client) };`,

  "src/legacy.js": `import { getOrder } from "./api/index.js";
import service from "./service.js";
import { client } from "./client.js";
const order = await getOrder(client, { path: { id: "1" } });
order.item; // item
(await service.load()).name; // owner
function show(one) { return one.item; }
show(order); // maybe`,

  "src/Card.vue": `<template>{{ order.item }}</template>
<script setup lang="ts">
import type { Order } from "./api/index.js"; // maybe
const total = (order: Order) => order.id; // id
</script>`,

  "src/checks.ts": `import * as z from "zod";
import { createMockFetch, mockOrder } from "./api/mocks.js";
import { listOrdersTool } from "./api/tools.js";
import { zOrder } from "./api/zod.js";
import { client } from "./client.js";
const mock = createMockFetch();
mock.on("getOrder", { status: 200, body: mockOrder({ total: 1 }) });
mockOrder({ status: "lost" }); // lost
mockOrder().item; // item
mock.on("cancelOrder", { status: 204 }); // cancel
mock.on("createOrder", { status: 409, body: { other: "" } }); // conflict
mock.on("createOrder", { status: 422, body: { reason: "" } }); // reason
mock.once("createOrder", () => ({ status: 422, body: { reason: "" } })); // reason
mock.on("listOrders", { status: 200, headers: { "X-Rate": "1" } }); // rate
listOrdersTool(client); // maybe
const parsed = zOrder.parse(1); // maybe
parsed.item; // item`,
};

/** The owner's side, for which the directions are reversed. */
export const SERVER = {
  "src/server.ts": `import { createHandler, readWebhook, type Handlers } from "./api/handlers.js";
import type { Order } from "./api/index.js";
const order: Order = { // currency
  id: "1", // id
  item: "a", total: 1, pay: { kind: "card", last4: "" },
  status: "lost", // lost
};
const operations: Handlers = { // added
  listOrders({ query, headers }) {
    query.limit?.toFixed();
    query.cursor?.trim(); // cursor
    query.sort; // sort
    headers["X-Tenant"]; // tenant
    return { status: 200, body: { data: [] } };
  },
  createOrder: async ({ body }) => { // scopes
    body.item;
    body.lines?.[0]?.sku; // sku
    if (body.gift) // gift
      return { status: 409, body: { other: "" } }; // conflict
    return { status: 422, body: { reason: "" } }; // reason
  },
  getOrder: () => ({ status: 200, body: order }), // currency
  cancelOrder: () => ({ status: 204 }), // cancel
  getMe: () => ({ status: 200, body: { name: "", item: "" } }),
  getOwner: () => ({ status: 200, body: { name: "", item: "" } }), // owner
  watchOrders: () => new Response(),
};
createHandler({ operations, auth: { oauth: () => ({ scopes: [] }) } }); // added
class Partly implements Pick<Handlers, "getOrder"> {
  async getOrder() {
    return { status: 200 as const, body: { ...order, currency: "",
      status: "lost" as const } }; // lost
  }
}
const hook = await readWebhook(new Request(""), { secrets: [] } as never);
hook.body.order.item; // item
hook.body.at; // at`,
};
