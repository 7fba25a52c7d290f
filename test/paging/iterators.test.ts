import { join } from "node:path";
import { QueryClient } from "@tanstack/query-core";
import { describe, expect, test } from "vitest";
import { collect, connect, failure, send } from "../client/support.js";
import { clientFor } from "../support/client.js";
import {
  load,
  NODE_PROJECT,
  typeErrors,
  writeFiles,
} from "../support/project.js";
import {
  boolean,
  integer,
  list,
  listing,
  nullable,
  object,
  specOf,
  string,
} from "./support.js";

const spec = specOf({
  byUrl: listing(
    object({ data: list, next_url: nullable }, ["data", "next_url"]),
  ),
  search: listing(object({ data: list, next_cursor: string }, ["data"]), {
    body: object({
      text: string,
      paging: object({ cursor: string, size: integer }),
    }),
  }),
  byLastId: listing(
    object({ data: list, has_more: boolean }, ["data", "has_more"]),
    { query: { starting_after: integer } },
  ),
  byPage: listing(
    object({ data: list, total_pages: integer, request_id: string }, ["data"]),
    { query: { page: { ...integer, default: 1 } } },
  ),
  unstated: listing(object({ data: list, total_pages: integer }, ["data"]), {
    query: { page: integer },
  }),
  ...Object.fromEntries(
    ["page", "offset"].map((style) => [
      `${style}Rule`,
      listing(object({ data: list, more: boolean }, ["data"]), {
        query: { at: integer },
        "x-pagination": {
          style,
          parameter: "at",
          items: "data",
          hasMore: "more",
        },
      }),
    ]),
  ),
  byLink: listing(list, { "x-pagination": { style: "link" } }),
  readings: listing(
    { type: "array", items: integer },
    { query: { page: { ...integer, minimum: 1 } } },
  ),
});
const { root } = await clientFor(spec, {
  pagination: "auto",
  mocks: true,
  tanstackQuery: true,
  validateRequests: true,
});
const api = load(
  ...["index", "mocks", "queries"].map((name) =>
    join(root, `client/${name}.ts`),
  ),
);

const items = (...ids) => ids.map((id) => ({ id }));
const serving = (...pages) =>
  connect(api, (response, _, index) =>
    send(response, 200, pages[index] ?? pages.at(-1)),
  );

describe.each([0, 1])("pages that count from %i, unstated", (first) => {
  const pages = [[1, 2], [3, 4], [5]];
  const counting = (rest) =>
    connect(api, (response, { url }, index) => {
      const [page] = new URL(url, "http://host").searchParams.values();
      const ids = pages[(page ?? first) - first] ?? [];
      const data = ids.map((id) => ({ id, signature: index }));
      send(response, 200, { data, ...rest });
    });
  const idsOf = (all) => all.map(({ id }) => id);

  test.each([{}, { total_pages: 3 }])(
    "give each item once, with %o",
    async (rest) => {
      const { client } = await counting(rest);
      const all = await collect(api.unstatedItems(client));
      expect(idsOf(all)).toEqual(pages.flat());

      const cached = await new QueryClient().fetchInfiniteQuery({
        ...api.unstatedInfiniteQuery(client),
        pages: 10,
      });
      const rows = cached.pages.flatMap((page) => page.data.data);
      expect(idsOf(rows)).toEqual(pages.flat());
    },
  );

  test("give each item once by a written rule too", async () => {
    const { client } = await counting();
    expect(idsOf(await collect(api.pageRuleItems(client)))).toEqual(
      pages.flat(),
    );
  });

  test("go on from the page that the caller names", async () => {
    const { client } = await counting();
    const options = { query: { page: first + 1 } };
    const all = await collect(api.unstatedItems(client, options));
    expect(idsOf(all)).toEqual([3, 4, 5]);
  });
});

test("a mock gives its items once where the first page is unstated", async () => {
  const client = api.createClient({
    baseUrl: "http://mock.invalid",
    fetch: api.createMockFetch(),
  });
  const { data } = await api.unstated(client);
  expect(await collect(api.unstatedItems(client))).toHaveLength(data.length);
});

const CASES = [
  {
    name: "byUrl",
    pages: [
      { data: items(1, 2), next_url: "more?from=2" },
      { data: items(3), next_url: null },
    ],
    requests: ["/byUrl", "/more?from=2"],
  },
  {
    name: "search",
    options: Object.freeze({
      body: { text: "a", paging: Object.freeze({ size: 2 }) },
    }),
    pages: [{ data: items(1, 2), next_cursor: "c" }, { data: items(3) }],
    requests: [
      '/search{"text":"a","paging":{"size":2}}',
      '/search{"text":"a","paging":{"size":2,"cursor":"c"}}',
    ],
  },
  {
    name: "byLastId",
    pages: [
      { data: items(1, 2), has_more: true },
      { data: items(3), has_more: false },
    ],
    requests: ["/byLastId", "/byLastId?starting_after=2"],
  },
  {
    name: "byPage",
    pages: [
      { data: items(1, 2), total_pages: 2 },
      { data: items(3), total_pages: 2 },
    ],
    requests: ["/byPage", "/byPage?page=2"],
  },
];

describe.each(CASES)("$name", ({ name, options, pages, requests }) => {
  const allPages = (client) =>
    new QueryClient().fetchInfiniteQuery({
      ...api[`${name}InfiniteQuery`](client, options),
      pages: 10,
    });

  test.each([
    [
      "items",
      (client) => collect(api[`${name}Items`](client, options)),
      items(1, 2, 3),
    ],
    ["pages", (client) => collect(api[`${name}Pages`](client, options)), pages],
    [
      "an infinite query",
      async (client) => (await allPages(client)).pages.map(({ data }) => data),
      pages,
    ],
  ])("gives %s", async (_, read, expected) => {
    const { client, seen } = await serving(...pages);
    expect(await read(client)).toEqual(expected);
    expect(seen.map(({ url, body }) => url + body)).toEqual(requests);
  });

  test("ends with the mock fetch", async () => {
    const client = api.createClient({
      baseUrl: "http://api.test",
      fetch: api.createMockFetch(),
    });
    expect(await collect(api[`${name}Items`](client, options))).toHaveLength(2);
    expect((await allPages(client)).pages.at(-1).next).toBeNull();
  });
});

test("a page that repeats under a new request id is an error that names the operation", async () => {
  const { client, seen } = await connect(api, (response, _, index) =>
    send(response, 200, { data: items(1), request_id: `${index}` }),
  );
  const iterator = api.byPageItems(client);
  expect((await iterator.next()).value).toEqual({ id: 1 });
  const error = await failure(iterator.next());
  expect(error).toMatchObject({
    kind: "invalid-response",
    operation: "byPage",
  });
  expect(error.message).toMatch(/GET \/byPage.*a new page/);
  expect(seen).toHaveLength(2);
});

test("equal pages of plain values pass, but not for ever", async () => {
  const some = await serving([0, 0], [0, 0], [1], []);
  expect(await collect(api.readingsItems(some.client))).toEqual([
    0, 0, 0, 0, 1,
  ]);
  const fetch = async () => Response.json([0, 0]);
  const endless = api.createClient({ baseUrl: "http://api.test", fetch });
  expect((await failure(collect(api.readingsItems(endless)))).kind).toBe(
    "invalid-response",
  );
});

test.each([
  [
    "more is promised with no cursor",
    "byLastIdPages",
    { data: [], has_more: true },
  ],
  [
    "the next URL is not HTTP",
    "byUrlPages",
    { data: items(1), next_url: "mailto:a" },
  ],
  [
    "the next URL is this page's",
    "byUrlPages",
    { data: items(1), next_url: "/byUrl" },
  ],
])("where %s, the page comes before the error", async (_, iterator, page) => {
  const pages = api[iterator]((await serving(page)).client);
  expect((await pages.next()).value).toEqual(page);
  expect((await failure(pages.next())).kind).toBe("invalid-response");
});

test.each([
  ['</p>; rel=prev; title="5\\" disk", </n>; rel="next"', "/n"],
  ['</p>; title="a\\\\"; rel=prev, </n>; rel=next', "/n"],
  ['</p>; title=", </x>; rel=next"; rel=prev, </n>;REL = "last NEXT"', "/n"],
  ['</n?a=1,2;b>; crossorigin; rel="ne\\xt"', "/n?a=1,2;b"],
  ["</p>; rel=prev; rel=next", undefined],
  ['</p>; rel=next; anchor="/other"', undefined],
  ["</p>; rel=next-archive", undefined],
  ['</p>; title="open; rel=next', undefined],
])("the Link %s leads to %s", async (link, next) => {
  const { client, seen } = await connect(api, (response, _, index) =>
    send(response, 200, items(index), index === 0 ? { link } : {}),
  );
  await collect(api.byLinkItems(client));
  expect(seen[1]?.url).toBe(next);
});

test.each([
  ["the client", undefined],
  ["`fetch`", (url, init) => fetch(url, { ...init, redirect: "follow" })],
])(
  "a relative Link starts from where %s followed a redirect to",
  async (_, fetch) => {
    const answers = [
      [307, "", { location: "/v2/rows/" }],
      [200, items(1), { link: "<more?at=2>; rel=next" }],
      [200, items(2)],
    ];
    const { client, seen } = await connect(
      api,
      (response, _, index) => send(response, ...answers[index]),
      { fetch },
    );
    expect(await collect(api.byLinkItems(client))).toEqual(items(1, 2));
    expect(seen[2].url).toBe("/v2/rows/more?at=2");
  },
);

describe("pages with fresh cursors", () => {
  async function listed(itemsAt, last = Infinity) {
    let count = 0;
    const fetch = async () =>
      Response.json({
        data: itemsAt(++count),
        next_cursor: count < last ? `${count}` : undefined,
      });
    const client = api.createClient({ baseUrl: "http://api.test", fetch });
    const outcome = await collect(api.searchItems(client)).catch(
      ({ message }) => message,
    );
    return [outcome, count];
  }

  test.each([
    ["after 500 empty pages", () => [], 501],
    ["after 100 repeats", () => items(1), 102],
    ["after 100 repeats", (count) => (count % 2 ? items(1) : []), 203],
  ])("are an error %s", async (words, itemsAt, requests) => {
    expect(await listed(itemsAt)).toEqual([
      expect.stringContaining(words),
      requests,
    ]);
  });

  test("may be empty for a while", async () => {
    const sparse = (count) => (count % 300 ? [] : items(count));
    expect(await listed(sparse, 600)).toEqual([items(300, 600), 600]);
  });
});

test("an empty page that promises more does not end a listing in silence", async () => {
  const pages = [
    { data: [], more: true },
    { data: items(1), more: false },
  ];
  const [numbered, offset] = [await serving(...pages), await serving(...pages)];
  expect(await collect(api.pageRuleItems(numbered.client))).toEqual(items(1));
  const error = await failure(collect(api.offsetRuleItems(offset.client)));
  expect(error.kind).toBe("invalid-response");
});

test("a caller may change a page without losing the next", async () => {
  const { client } = await serving(...CASES[2].pages);
  const taken = [];
  for await (const page of api.byLastIdPages(client))
    taken.push(...page.data.splice(0));
  expect(taken).toEqual(items(1, 2, 3));
});

test('under `drift: "defer"`, a required way on that is missing ends the listing', async () => {
  const { client } = await serving({ data: items(1) });
  expect(await collect(api.byUrlItems(client, { drift: "defer" }))).toEqual(
    items(1),
  );
});

test("pages are typed", () => {
  writeFiles(root, {
    "usage.ts": `import { byLastIdPages, createClient } from "./client/index.js";
      for await (const page of byLastIdPages(createClient())) {
        page.has_more satisfies boolean;
        // @ts-expect-error A page is not an item.
        page.id;
      }`,
  });
  expect(typeErrors(root, NODE_PROJECT)).toEqual([]);
});
