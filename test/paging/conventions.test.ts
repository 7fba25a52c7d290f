import { describe, expect, test } from "vitest";
import { lint, read } from "../support/read.js";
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

/** A plan's paging in one line. */
function summary(paging) {
  if (!paging) return undefined;
  const fields = ["parameter", "next", "first", "items", "hasMore", "pageCount"]
    .filter((field) => `${paging[field] ?? ""}` !== "")
    .map((field) => `${field}=${[paging[field]].flat().join("/")}`);
  return [paging.style, ...fields].join(" ");
}

async function pagingOf(listings, pagination = "auto", parts = {}) {
  const { plan, codes } = await read(specOf(listings, parts), { pagination });
  const found = plan.operations.map(({ id, paging }) => [id, summary(paging)]);
  return { ...Object.fromEntries(found), codes };
}

const uri = { ...nullable, format: "uri" };
const described = (schema, description) => ({ ...schema, description });
const byCursor = listing(object({ data: list, next_cursor: nullable }), {
  query: { cursor: string },
});
const byPage = listing(list, { query: { page: integer } });

describe('"auto"', () => {
  test.each([
    ["cursor parameter=query/cursor next=next_cursor items=data", byCursor],
    [
      "cursor parameter=query/pageToken next=nextPageToken items=files",
      listing(object({ files: list, nextPageToken: string }), {
        query: { pageToken: string },
      }),
    ],
    [
      "cursor parameter=query/after next=page_info/end_cursor items=data hasMore=page_info/has_next_page",
      listing(
        object({
          data: list,
          page_info: object({ end_cursor: string, has_next_page: boolean }),
        }),
        { query: { after: string } },
      ),
    ],
    [
      "cursor parameter=query/after next=last_id items=data hasMore=has_more",
      listing(object({ data: list, last_id: string, has_more: boolean }), {
        query: { after: string },
      }),
    ],
    [
      "cursor parameter=query/starting_after next=data/-1/id items=data hasMore=has_more",
      listing(object({ data: list, has_more: boolean }), {
        query: { starting_after: string },
      }),
    ],
    [
      "cursor parameter=query/page next=next_page items=data",
      listing(object({ data: list, next_page: nullable }), {
        query: { page: described(string, "Use the next_page value.") },
      }),
    ],
    [
      "cursor parameter=body/marker next=next_marker items=entries",
      listing(object({ entries: list, next_marker: string }), {
        body: object({ from: string, marker: string }),
      }),
    ],
    [
      "url next=next items=results",
      listing(object({ results: list, next: uri }), {
        query: { cursor: string },
      }),
    ],
    [
      "url next=@odata.nextLink items=value",
      listing(object({ value: list, "@odata.nextLink": string })),
    ],
    [
      "url next=_links/next/href items=_embedded/pets",
      listing(
        object({
          _embedded: object({ pets: list }),
          _links: object({ next: object({ href: string }) }),
        }),
      ),
    ],
    [
      "link",
      listing(list, {
        query: { page: integer },
        headers: { Link: { schema: string } },
      }),
    ],
    [
      "link",
      listing(list, {
        query: { after: described(string, "As given in the Link header.") },
      }),
    ],
    ["page parameter=query/page first=1", byPage],
    [
      "page parameter=query/page first=0 items=content pageCount=totalPages",
      listing(object({ content: list, sort: list, totalPages: integer }), {
        query: { page: described(integer, "Zero-based page index") },
      }),
    ],
    [
      "offset parameter=query/skip first=0",
      listing(list, { query: { skip: integer, limit: integer } }),
    ],
    [
      "offset parameter=query/offset first=0 items=entries",
      listing(object({ entries: list, next_marker: string }), {
        query: {
          marker: string,
          usemarker: boolean,
          offset: integer,
          limit: integer,
        },
      }),
    ],
  ])("finds %s", async (expected, one) => {
    expect(await pagingOf({ one })).toEqual({ one: expected, codes: [] });
  });

  test.each([
    [
      "several lists",
      listing(object({ commits: list, files: list }), {
        query: { page: integer },
      }),
    ],
    [
      "more than the list",
      listing(object({ id: string, tags: list }), { query: { page: integer } }),
    ],
    [
      "`cursor` is the next cursor",
      listing(object({ data: list, cursor: string }), {
        query: { cursor: string },
      }),
    ],
    [
      "`next` is the next cursor",
      listing(object({ data: list, next: string }), {
        query: { cursor: string },
      }),
    ],
    ["`offset` counts items", listing(list, { query: { offset: integer } })],
    ["the id of the last item", listing(list, { query: { after: string } })],
    ["safe to repeat", listing(list, { body: object({ page: integer }) })],
  ])("adds nothing where lint says: %s", async (doubt, one) => {
    expect(await pagingOf({ one })).toEqual({ codes: [] });
    const { diagnostics } = await lint(specOf({ one }), { pagination: "auto" });
    expect(diagnostics).toMatchObject([
      { code: "possible-pagination", message: expect.stringContaining(doubt) },
    ]);
    const rule = JSON.parse(/"one": (\{.*\})/.exec(diagnostics[0].mend)[1]);
    expect((await pagingOf({ one }, { one: rule })).one).toContain(rule.style);
    const declined = { pagination: { "*": "auto", one: false } };
    expect((await lint(specOf({ one }), declined)).codes).toEqual([]);
  });

  test("leaves alone a plain list, a page that is no list, and a write", async () => {
    const listings = {
      plain: listing(list),
      document: listing(object({ text: string }), { query: { page: integer } }),
      purge: listing(list, { method: "delete", query: { page: integer } }),
    };
    expect(await pagingOf(listings)).toEqual({ codes: [] });
    expect(
      (await lint(specOf(listings), { pagination: "auto" })).codes,
    ).toEqual([]);
  });
});

describe("other generators' extensions", () => {
  const page = object({
    rows: list,
    meta: object({ go: string, more: boolean, last: integer }),
  });
  const extended = (extension, rule) =>
    listing(page, {
      query: { at: integer, size: integer },
      body: object({ at: string, paging: object({ from: string }) }),
      [extension]: rule,
    });
  const fern = (rule) =>
    extended(
      "x-fern-pagination",
      rule && rule !== true ? { results: "$response.rows", ...rule } : rule,
    );
  const speakeasy = (type, input, outputs) =>
    extended("x-speakeasy-pagination", {
      type,
      inputs: input && [{ name: "size", type: "limit" }, input],
      outputs: { results: "$.rows", ...outputs },
    });
  const listings = {
    fernCursor: fern({
      cursor: "$request.paging.from",
      next_cursor: "$response.meta.go",
    }),
    fernPage: fern({
      offset: "$request.at",
      "has-next-page": "$response.meta.more",
    }),
    fernOffset: fern({ offset: "$request.at", step: "$request.size" }),
    fernShared: fern(true),
    fernOff: fern(false),
    cursor: speakeasy(
      "cursor",
      { name: "at", in: "requestBody", type: "cursor" },
      { nextCursor: "$.rows[-1].id" },
    ),
    page: speakeasy(
      "offsetLimit",
      { name: "at", in: "parameters", type: "page" },
      { numPages: "$.meta.last" },
    ),
    url: speakeasy("url", undefined, { nextUrl: "$.meta['go']" }),
  };
  const shared = {
    "x-fern-pagination": {
      next_uri: "$response.meta.go",
      results: "$response.rows",
    },
  };

  test('are read under "auto"', async () => {
    expect(await pagingOf(listings, "auto", shared)).toEqual({
      fernCursor: "cursor parameter=body/paging/from next=meta/go items=rows",
      fernPage: "page parameter=query/at first=1 items=rows hasMore=meta/more",
      fernOffset: "offset parameter=query/at first=0 items=rows",
      fernShared: "url next=meta/go items=rows",
      cursor: "cursor parameter=body/at next=rows/-1/id items=rows",
      page: "page parameter=query/at first=1 items=rows pageCount=meta/last",
      url: "url next=meta/go items=rows",
      codes: [],
    });
  });

  test("add nothing without it", async () => {
    expect(await pagingOf(listings, { "*": false }, shared)).toEqual({
      codes: [],
    });
  });

  test("are a warning of `lint` alone where they do not fit", async () => {
    const one = fern({ cursor: "$request.nowhere" });
    expect(await pagingOf({ one })).toEqual({ codes: [] });
    expect((await lint(specOf({ one }))).codes).toContain("ignored-pagination");
  });
});

describe("the option", () => {
  const hinted = listing(list, { "x-pagination": { style: "link" } });
  const spec = specOf({ byCursor, byPage, hinted });

  test.each([
    [{}, ["byCursor", "byPage", "hinted"]],
    [{ pagination: { byPage: false } }, ["byCursor", "hinted"]],
    [{ pagination: { "*": false } }, ["hinted"]],
    [{ pagination: false }, []],
  ])("%j pages %j", async (options, ids) => {
    const { plan, codes } = await read(spec, options);
    const paged = plan.operations.filter(({ paging }) => paging);
    expect(paged.map(({ id }) => id)).toEqual(ids);
    expect(codes).toEqual([]);
  });

  test("takes no name from the spec", async () => {
    const { plan, codes } = await read(
      specOf({ byPage, byPageItems: listing(list) }),
    );
    expect(plan.operations.map(({ names }) => names)).toMatchObject([
      { call: "byPage", items: "byPageItems_" },
      { call: "byPageItems" },
    ]);
    expect(codes).toEqual([]);
  });
});

describe('rules under "*"', () => {
  const page = { style: "page", parameter: "page" };

  test("apply in order wherever they fit, after an operation's own", async () => {
    const listings = {
      byPage,
      byCursor,
      plain: listing(list),
      declined: byPage,
      hinted: listing(list, {
        query: { page: integer },
        "x-pagination": { ...page, first: 0 },
      }),
      create: listing(list, { method: "post" }),
      purge: listing(list, { method: "delete", query: { page: integer } }),
    };
    const pagination = {
      "*": [page, { style: "link" }, "auto"],
      declined: false,
    };
    expect(await pagingOf(listings, pagination)).toEqual({
      byPage: "page parameter=query/page first=1",
      byCursor: "cursor parameter=query/cursor next=next_cursor items=data",
      plain: "link",
      hinted: "page parameter=query/page first=0",
      codes: [],
    });
  });

  test("are a warning where they fit nowhere", async () => {
    expect(await pagingOf({ byCursor }, { "*": page })).toEqual({
      byCursor: "cursor parameter=query/cursor next=next_cursor items=data",
      codes: ["ignored-pagination"],
    });
  });
});
