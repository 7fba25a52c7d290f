import { once } from "node:events";
import { join } from "node:path";
import {
  dehydrate,
  hashKey,
  hydrate,
  InfiniteQueryObserver,
  MutationObserver,
  QueryClient,
} from "@tanstack/query-core";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { integer, json, object, ref, string, writes } from "../diff/support.js";
import { clientFor } from "../support/client.js";
import { contentsOf } from "../support/command.js";
import { load, openapi } from "../support/project.js";
import { errorsWith, serve } from "./support.js";

const parameter = (name, place, schema = string) => ({
  name,
  in: place,
  schema,
  required: place === "path",
});
const get = (operationId, parameters, responses, rest = {}) => ({
  get: { operationId, parameters, responses, ...rest },
});
const pets = { type: "array", items: ref("Pet") };
const paged = (name, style, schema, body, rest = {}) =>
  get(
    name,
    [parameter("at", "query", schema)],
    { 200: json(body) },
    {
      "x-pagination": {
        style,
        ...(style !== "link" && { parameter: "at" }),
        ...rest,
      },
    },
  );

const SPEC = openapi({
  servers: ["eu", "us"].map((name) => ({
    name,
    url: `https://${name}.pets.test`,
  })),
  security: [{ code: [] }],
  paths: {
    "/pets/{id}": get(
      "getPet",
      [
        parameter("id", "path", { ...integer, format: "int64" }),
        parameter("since", "query", { ...string, format: "date-time" }),
        parameter("pin", "query", { ...string, format: "password" }),
        parameter("code", "query"),
        parameter("access_token", "query"),
        parameter("X-Org", "header"),
        parameter("sid", "cookie"),
      ],
      { 200: json(ref("Pet")), 404: json(object({ reason: string })) },
    ),
    "/pets": writes("addPet", ref("Pet")),
    "/ping": {
      ...get("ping", [], { 204: {} }),
      delete: { operationId: "reset", responses: { 204: {} } },
    },
    "/stall": get("stall", [], { 204: {} }),
    "/files": get(
      "files",
      [],
      { 204: {} },
      {
        servers: ["a", "b"].map((name) => ({
          name,
          url: `https://${name}.test`,
        })),
      },
    ),
    "/events": get("watch", [], {
      200: { content: { "text/event-stream": {} } },
    }),
    "/cursor": paged(
      "byCursor",
      "cursor",
      string,
      object({ pets, "next?": string }),
      { items: "pets", next: "next" },
    ),
    "/offset": paged("byOffset", "offset", integer, pets),
    "/page": paged("byPage", "page", integer, pets),
    "/link": paged("byLink", "link", integer, pets),
    "/names": {
      ...get("query", [], { 204: {} }),
      put: { operationId: "options", responses: { 204: {} } },
    },
  },
  components: {
    securitySchemes: { code: { type: "apiKey", in: "query", name: "code" } },
    schemas: { Pet: object({ name: string }), Query: string },
  },
});

const NAMES = ["a", "b", "c"];
let root, api, client, stalled;

function answer({ pathname, searchParams }, response) {
  const first = pathname === "/page" ? 1 : 0;
  const index = Number(searchParams.get("at") ?? first) - first;
  const page = NAMES.slice(index, index + 1).map((name) => ({ name }));
  const next = index + 1 < NAMES.length ? `${index + 1}` : undefined;
  switch (pathname) {
    case "/pets/1":
      return { body: { name: "Rex" } };
    case "/pets/2":
      return { status: 404, body: { reason: "gone" } };
    case "/cursor":
      return { body: { pets: page, next } };
    case "/offset":
    case "/page":
      return { body: page };
    case "/link":
      return {
        body: page,
        headers: next && { link: `<?at=${next}>; rel="next"` },
      };
    case "/stall":
      stalled = response;
      return undefined;
    default:
      return { status: 204 };
  }
}

const OPTIONS = { dates: true, int64: "bigint" };
beforeAll(async () => {
  ({ root } = await clientFor(SPEC, { ...OPTIONS, tanstackQuery: true }));
  api = load(join(root, "client/index.ts"), join(root, "client/queries.ts"));
  client = api.createClient({
    baseUrl: await serve(answer),
    auth: { code: "secret" },
  });
});

test("a query gives data, null for no body, and the call's own error", async () => {
  const cache = new QueryClient();
  const pet = (id) =>
    cache.fetchQuery(api.getPetQuery(client, { path: { id } }));
  expect(await pet(1n)).toEqual({ name: "Rex" });
  expect(await cache.fetchQuery(api.pingQuery(client))).toBeNull();
  await expect(pet(2n)).rejects.toMatchObject({
    kind: "api",
    status: 404,
    body: { reason: "gone" },
  });
  expect(api.watchQuery).toBeUndefined();
});

test.each(["the cache", "the caller"])(
  "%s can cancel a query, which closes its connection",
  async (who) => {
    const [cache, controller] = [new QueryClient(), new AbortController()];
    stalled = undefined;
    const outcome = cache
      .fetchQuery(api.stallQuery(client, { signal: controller.signal }))
      .then(
        () => "answered",
        () => "cancelled",
      );
    const closed = once(await vi.waitUntil(() => stalled, 60_000), "close");
    if (who === "the cache") await cache.cancelQueries();
    else controller.abort();
    await closed;
    expect(await outcome).toBe("cancelled");
  },
);

test.each(["byCursor", "byOffset", "byPage", "byLink"])(
  "%s pages to the end, and again on a refetch",
  async (name) => {
    const observer = new InfiniteQueryObserver(
      new QueryClient(),
      api[`${name}InfiniteQuery`](client),
    );
    const namesIn = ({ data }) =>
      data.pages
        .flatMap((page) => page.data.pets ?? page.data)
        .map((pet) => pet.name);
    let result = await observer.refetch({ throwOnError: true });
    while (result.hasNextPage)
      result = await observer.fetchNextPage({ throwOnError: true });
    expect(namesIn(result)).toEqual(NAMES);
    expect(namesIn(await observer.refetch({ throwOnError: true }))).toEqual(
      NAMES,
    );
  },
);

test("a mutation takes the call's options", async () => {
  const observer = new MutationObserver(
    new QueryClient(),
    api.addPetMutation(client),
  );
  await observer.mutate({ body: { name: "Rex" } });
  expect(observer.getCurrentResult().status).toBe("success");
});

describe("keys", () => {
  const hashOf = (options, settings = {}) =>
    hashKey(api.getPetQueryKey(api.createClient(settings), options));
  const secretly = (text) => [
    [{ query: { pin: text } }],
    [{ query: { code: text } }],
    [{ query: { access_token: text } }],
    [{ headers: { "X-Org": text } }],
    [{ headers: { Authorization: text } }],
    [{ cookies: { sid: text } }],
    [{}, { auth: { code: text } }],
    [{}, { auth: { code: () => text } }],
    [{}, { headers: { "X-Tenant": text } }],
    [{}, { serverKey: "pets", baseUrl: `https://pets.test/?key=${text}` }],
    [{}, { baseUrl: `https://pets.test/?key=${text}` }],
    [{}, { baseUrl: `https://me:${text}@pets.test` }],
  ];

  test("hold no credential, and still differ wherever the answer may", () => {
    const hashes = [
      ...secretly("hunter2"),
      ...secretly("hunter3"),
      [{}],
      [{}, { server: "us" }],
      [{ path: { id: 2n ** 60n } }],
      [{ path: { id: 2n ** 60n + 1n } }],
      [{ query: { since: new Date(0) } }],
      [{ query: { since: new Date(1) } }],
    ].map(([options, settings]) => hashOf(options, settings));
    expect(hashes.join()).not.toContain("hunter");
    expect(new Set(hashes).size).toBe(hashes.length);
    const [a, b] = ["a", "b"].map((server) =>
      api.filesQueryKey(api.createClient({ server })),
    );
    expect([a[0], b[0]]).toEqual(["https://a.test", "https://b.test"]);
  });

  test("leave out what does not decide the answer", () => {
    const limits = {
      timeoutMs: 5,
      retries: 0,
      signal: AbortSignal.abort(),
      query: { since: undefined },
      headers: {},
      cookies: undefined,
    };
    expect(hashOf(limits, { auth: { code: undefined }, headers: {} })).toBe(
      hashOf(),
    );
  });

  test("are equal for equal credentials and headers", () => {
    const code = () => "hunter2";
    expect(hashOf({}, { auth: { code }, headers: { a: "1", b: "2" } })).toBe(
      hashOf({}, { auth: { code }, headers: { b: "2", a: "1" } }),
    );
  });

  test("are not derived from a secret, so another run has others", () => {
    const other = load(
      join(root, "client/index.ts"),
      join(root, "client/queries.ts"),
    );
    for (const [options, settings] of secretly("hunter2")) {
      const key = other.getPetQueryKey(other.createClient(settings), options);
      expect(hashKey(key)).not.toBe(hashOf(options, settings));
    }
  });

  test("with a `cacheScope`, let a browser find what a server fetched", async () => {
    const options = {
      path: { id: 1n },
      query: { page_token: "p" },
      headers: { "Accept-Language": "de" },
    };
    const [onServer, inBrowser] = [new QueryClient(), new QueryClient()];
    await onServer.prefetchQuery(
      api.getPetQuery({ ...client, cacheScope: "ann" }, options),
    );
    hydrate(inBrowser, JSON.parse(JSON.stringify(dehydrate(onServer))));
    const keyFor = (user) =>
      api.getPetQueryKey(
        api.createClient({ baseUrl: client.baseUrl, cacheScope: () => user }),
        options,
      );
    expect(keyFor("ann").slice(2)).toEqual([
      { ...options, path: { id: "1n" } },
      "ann",
    ]);
    expect(inBrowser.getQueryData(keyFor("ann"))).toEqual({ name: "Rex" });
    expect(inBrowser.getQueryData(keyFor("bob"))).toBeUndefined();
  });

  test.each(["before", "during"])(
    "store nothing where the scope changes %s a fetch",
    async (when) => {
      let user = "ann";
      const query = api.pingQuery({ ...client, cacheScope: () => user });
      if (when === "before") user = "bob";
      const fetching = query.queryFn({ signal: new AbortController().signal });
      user = "bob";
      await expect(fetching).rejects.toMatchObject({
        kind: "invalid-request",
        issues: [{ path: ["cacheScope"] }],
      });
    },
  );

  test("name the server as the client says", () => {
    const [inner, outer] = ["http://pets:8080", "/api"].map((baseUrl) =>
      hashOf({}, { baseUrl, serverKey: "pets" }),
    );
    expect(inner).toBe(outer);
    expect(inner).not.toBe(hashOf({}, { serverKey: "vets" }));
  });

  test("match every query that has their options", async () => {
    const cache = new QueryClient();
    await cache.fetchQuery(api.byPageQuery(client, { query: { at: 2 } }));
    await cache.fetchInfiniteQuery(api.byPageInfiniteQuery(client));
    await cache.fetchQuery(api.pingQuery(client));
    await cache.fetchQuery(api.byPageQuery({ ...client, cacheScope: "bob" }));
    const count = (queryKey) => cache.getQueriesData({ queryKey }).length;
    expect(count(api.byPageQueryKey(client))).toBe(2);
    expect(count(api.byPageQueryKey(client, { query: { at: 2 } }))).toBe(1);
    expect(count(api.byPageQueryKey(client).slice(0, -1))).toBe(3);
  });
});

describe("a 429", () => {
  const limited = (retryAfter, settings) => {
    const fetch = vi.fn(async () => new Response(null, { status: 204 }));
    const headers = { "retry-after": retryAfter };
    fetch.mockResolvedValueOnce(new Response(null, { status: 429, headers }));
    return api.pingQuery({ ...client, fetch, retries: 0, ...settings });
  };
  const cacheWith = (queries) =>
    new QueryClient({ defaultOptions: { queries } });

  test("is retried by the cache where the client does not retry", async () => {
    const cache = cacheWith({ retry: 1, retryDelay: 0 });
    expect(await cache.fetchQuery(limited("0"))).toBeNull();
  });

  test.each([
    ["7", {}, true, 7000],
    ["0", {}, true, 5],
    ["3600", {}, false, 3_600_000],
    ["0", { retries: 1, retry: { when: () => false } }, false, 5],
  ])(
    "with Retry-After %s and %j: retried %s, after %i ms",
    async (retryAfter, settings, isRetried, delay) => {
      const query = limited(retryAfter, settings);
      const context = {
        signal: new AbortController().signal,
        client: cacheWith({ retry: 1, retryDelay: 5 }),
      };
      const error = await query.queryFn(context).catch((error) => error);
      expect([query.retry(0, error), query.retryDelay(0, error)]).toEqual([
        isRetried,
        delay,
      ]);
    },
  );
});

test("an infinite query ends where its cursors come full circle", async () => {
  const fetch = async (url) =>
    Response.json({
      pets: [{ name: "a" }],
      next: url.includes("at=x") ? "y" : "x",
    });
  const { pageParams } = await new QueryClient().fetchInfiniteQuery({
    ...api.byCursorInfiniteQuery({ ...client, fetch }),
    pages: 10,
  });
  expect(pageParams).toEqual([null, "x", "y"]);
});

test("the option only adds files", async () => {
  const plain = contentsOf(
    join((await clientFor(SPEC, OPTIONS)).root, "client"),
  );
  const all = contentsOf(join(root, "client"));
  const changed = Object.keys(plain).filter(
    (name) => all[name] !== plain[name],
  );
  expect(changed.filter((name) => !name.startsWith("runtime/"))).toEqual([]);
  expect(Object.keys(all).filter((name) => !(name in plain))).toEqual([
    "queries.ts",
    "runtime/query.ts",
  ]);
});

test("data, errors and variables are typed, in React and in the core", () => {
  const code = `
    import { QueryClient, QueryObserver } from "@tanstack/query-core";
    import { queryOptions, skipToken, useInfiniteQuery, useMutation, useQueries, useQuery, useSuspenseQuery } from "@tanstack/react-query";
    import { createClient, type AddPetError, type ByCursorError, type GetPetError, type GetPetOptions, type Pet } from "./client/index.js";
    import * as queries from "./client/queries.js";

    type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
    declare function typeOf<A>(value: A): { is<B>(same: Same<A, B>): void };
    const client = createClient();
    const cache = new QueryClient();
    const pet = queries.getPetQuery(client, { path: { id: 1n } });

    const { data, error } = useQuery(pet);
    typeOf(data).is<Pet | undefined>(true);
    typeOf(error).is<GetPetError | null>(true);
    if (error?.kind === "api") typeOf(error.body.reason).is<string>(true);
    const selected = useQuery({ ...pet, select: ({ name }) => name, retry: false, retryDelay: 5 });
    typeOf(selected.data).is<string | undefined>(true);
    typeOf(selected.error).is<GetPetError | null>(true);
    typeOf(useSuspenseQuery(queries.pingQuery(client)).data).is<null>(true);
    typeOf(useQueries({ queries: [pet] })[0].error).is<GetPetError | null>(true);
    typeOf(cache.getQueryData(queryOptions(pet).queryKey)).is<Pet | undefined>(true);
    typeOf(new QueryObserver(cache, pet).getCurrentResult().error).is<GetPetError | null>(true);
    void cache.invalidateQueries({ queryKey: queries.getPetQueryKey(client) });

    const pages = useInfiniteQuery(queries.byCursorInfiniteQuery(client));
    typeOf(pages.data!.pages[0]!.data.pets).is<Pet[]>(true);
    typeOf(pages.error).is<ByCursorError | null>(true);

    declare const id: bigint | undefined;
    const maybe = queries.getPetQuery(client, id ? { path: { id } } : skipToken);
    typeOf(useQuery(maybe).data).is<Pet | undefined>(true);
    typeOf(useQuery(queries.getPetQuery(client, id ? { path: { id } } : skipToken)).error).is<GetPetError | null>(true);
    const later = useInfiniteQuery(queries.byCursorInfiniteQuery(client, id ? {} : skipToken));
    typeOf(later.data!.pages[0]!.data.pets).is<Pet[]>(true);
    // @ts-expect-error: a suspense query cannot be skipped
    useSuspenseQuery(maybe);
    // @ts-expect-error: a misspelt option
    queries.getPetQuery(client, { path: { id: 1n }, qeury: {} });
    void pet.queryFn({ signal: AbortSignal.abort() });
    declare const named: ReturnType<typeof queries.getPetQuery>;
    void named.queryFn({ signal: AbortSignal.abort() });
    typeOf(null! as Parameters<typeof queries.getPetQuery>[1]).is<GetPetOptions>(true);
    declare const untyped: any;
    typeOf(useSuspenseQuery(queries.getPetQuery(client, untyped)).data).is<Pet>(true);
    typeOf(useInfiniteQuery(queries.byCursorInfiniteQuery(client, untyped)).data!.pages[0]!.data.pets).is<Pet[]>(true);
    pet satisfies ReturnType<typeof queries.getPetQuery>;

    const adding = useMutation({ ...queries.addPetMutation(client), onSuccess: (_, { body }) => body.name });
    typeOf(adding.error).is<AddPetError | null>(true);
    adding.mutate({ body: { name: "Rex" } });
    useMutation(queries.resetMutation(client)).mutate();
    // @ts-expect-error: the body is required
    adding.mutate({});
    // @ts-expect-error: the path is required
    queries.getPetQuery(client, {});
  `;
  expect(errorsWith(root, code)).toEqual([]);
});
