// Renders with React itself. The hooks' libraries look for a `window` as they load, so they load after it is there.
import { createRequire } from "node:module";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { Window } from "happy-dom";
import {
  afterAll,
  afterEach,
  beforeAll,
  describe,
  expect,
  test,
  vi,
} from "vitest";
import { generate } from "../../generator/index.js";
import { swr } from "../plugins/examples/swr.js";
import { REPOSITORY } from "../support/command.js";
import { linkPackages } from "../support/packages.js";
import { textOf } from "../support/pages.js";
import { workspace } from "../support/project.js";

const ENTRY = `
  export { createElement } from "react";
  export { act, cleanup, fireEvent, render, renderHook, waitFor } from "@testing-library/react";
  export * as tanstack from "@tanstack/react-query";
  export * as club from "./generated/club/index.ts";
  export * as pets from "./generated/pets/index.ts";
  export * as queries from "./generated/pets/queries.ts";
  export * as hooks from "./generated/pets/swr.ts";
  export { JoinForm } from "./JoinForm.tsx";`;

const window = new Window();
let app;

/** The form and the clients, as one bundle with its own copies of the libraries. */
beforeAll(async () => {
  const form = textOf("docs/examples/JoinForm.tsx");
  const root = linkPackages(workspace({ "JoinForm.tsx": form }));
  for (const name of ["club", "pets"]) {
    await generate({
      input: join(REPOSITORY, `docs/examples/${name}.yaml`),
      output: join(root, "generated", name),
      formatter: "none",
      tanstackQuery: true,
      zod: true,
      plugins: [swr],
    });
  }
  const outfile = join(root, "app.cjs");
  buildSync({
    stdin: { contents: ENTRY, resolveDir: root },
    bundle: true,
    platform: "node",
    jsx: "automatic",
    outfile,
  });
  vi.stubGlobal("window", window);
  for (const name of ["document", "navigator", "HTMLElement"])
    vi.stubGlobal(name, window[name]);
  vi.stubGlobal("IS_REACT_ACT_ENVIRONMENT", true);
  app = createRequire(import.meta.url)(outfile);
});
afterEach(() => app.cleanup());
afterAll(() => window.happyDOM.close());

const until = (condition) => app.waitFor(condition, { timeout: 60_000 });

test("the SWR plugin's hooks fetch, wait, send, and keep two clients apart", async () => {
  const { useListPets, useAddPet } = app.hooks;
  const sent = [];
  const clientOf = (name) =>
    app.pets.createClient({
      baseUrl: "http://127.0.0.1",
      async fetch(...args) {
        const request = new Request(...args);
        sent.push(`${request.method} ${name} ${await request.text()}`.trim());
        return request.method === "GET"
          ? Response.json([{ name }])
          : new Response(null, { status: 204 });
      },
    });
  const [ada, bob] = ["Ada", "Bob"].map(clientOf);
  const { result } = app.renderHook(() => ({
    lists: [ada, ada, bob].map((client) => useListPets(client).data),
    waiting: useListPets(ada, null).data,
    add: useAddPet(ada),
  }));
  await until(() =>
    expect(result.current.lists).toEqual(
      ["Ada", "Ada", "Bob"].map((name) => [{ name }]),
    ),
  );
  expect(result.current.waiting).toBeUndefined();
  await app.act(() => result.current.add.trigger({ body: { name: "Rex" } }));
  expect(sent).toEqual(["GET Ada", "GET Bob", 'POST Ada {"name":"Rex"}']);
});

test("the form of docs/examples says what is wrong, and sends what is right", async () => {
  const fetch = vi.fn(async () => new Response(null, { status: 204 }));
  const client = app.club.createClient({ fetch });
  const form = app.render(app.createElement(app.JoinForm, { client }));
  const submit = (fields) => {
    for (const [label, value] of Object.entries(fields))
      app.fireEvent.change(form.getByLabelText(label), { target: { value } });
    app.fireEvent.submit(form.container.querySelector("form"));
  };
  const shows = (...messages) =>
    until(() =>
      expect(form.queryAllByRole("alert").map((p) => p.textContent)).toEqual(
        messages,
      ),
    );

  submit({});
  await shows("Fill in this field.", "Fill in this field.");
  submit({ Name: "A", Age: "20.5", Phone: "call me" });
  await shows(
    "Enter at least 2 characters.",
    "Enter a whole number.",
    "Check how this is written.",
  );
  submit({ Name: "Ada", Age: "17", Phone: "" });
  await shows("Enter at least 18.");
  expect(fetch).not.toHaveBeenCalled();

  submit({ Age: "36" });
  await until(() => expect(fetch).toHaveBeenCalledOnce());
  const request = new Request(...fetch.mock.calls[0]);
  expect(await request.json()).toEqual({ name: "Ada", age: 36 });
});

describe("TanStack Query", () => {
  const REX = [{ name: "Rex" }];

  function setUp({ status = 200, defaults, ...options } = {}) {
    const fetch = vi.fn(async () => Response.json(REX, { status }));
    const client = app.pets.createClient({ fetch, retries: 0, ...options });
    const cache = new app.tanstack.QueryClient({
      defaultOptions: {
        queries: { retryDelay: 0, gcTime: Infinity, ...defaults },
      },
    });
    const wrapper = ({ children }) =>
      app.createElement(
        app.tanstack.QueryClientProvider,
        { client: cache },
        children,
      );
    const mount = (hook, initialProps) =>
      app.renderHook(hook, { wrapper, initialProps });
    return { fetch, client, cache, mount };
  }

  const HOOKS = [
    ["useQuery", "listPetsQuery"],
    ["useInfiniteQuery", "listPetsInfiniteQuery"],
  ];

  test.each(HOOKS)("%s waits while it has skipToken", async (hook, helper) => {
    const { fetch, client, cache, mount } = setUp();
    const { tanstack, queries } = app;
    cache.setQueryData(queries[helper](client).queryKey, {
      pages: [],
      pageParams: [],
    });
    const { result, rerender } = mount(
      (options) => ({ ...tanstack[hook](queries[helper](client, options)) }),
      tanstack.skipToken,
    );
    expect(result.current).toMatchObject({
      fetchStatus: "idle",
      data: undefined,
    });
    rerender({ query: { page: 2 } });
    await until(() => expect(result.current.status).toBe("success"));
    expect(fetch).toHaveBeenCalledOnce();
  });

  test("an undefined parameter and no options share one request", async () => {
    const { fetch, client, mount } = setUp();
    const { result } = mount(() =>
      [undefined, { query: { page: undefined } }].map(
        (options) =>
          app.tanstack.useQuery(app.queries.listPetsQuery(client, options))
            .data,
      ),
    );
    await until(() => expect(result.current).toEqual([REX, REX]));
    expect(fetch).toHaveBeenCalledOnce();
  });

  test("a browser finds what a server prefetched under another URL", async () => {
    const { tanstack, queries } = app;
    const shared = { serverKey: "pets", defaults: { staleTime: Infinity } };
    const server = setUp({ ...shared, baseUrl: "http://pets.internal" });
    await server.cache.prefetchQuery(queries.listPetsQuery(server.client));
    const { fetch, client, cache, mount } = setUp(shared);
    tanstack.hydrate(cache, structuredClone(tanstack.dehydrate(server.cache)));
    const { result } = mount(
      () => tanstack.useQuery(queries.listPetsQuery(client)).data,
    );
    expect(result.current).toEqual(REX);
    expect(fetch).not.toHaveBeenCalled();
  });

  describe.each(HOOKS)("%s", (hook, helper) => {
    test.each([
      [404, undefined, 1],
      [404, 5, 1],
      [404, (count) => count < 2, 3],
      [503, undefined, 4],
      [503, 1, 2],
      [503, false, 1],
    ])(
      "after a %i, with the default retry %s, sends %i",
      async (status, retry, requests) => {
        const { fetch, client, mount } = setUp({ status, defaults: { retry } });
        const { result } = mount(
          () => app.tanstack[hook](app.queries[helper](client)).error,
        );
        await until(() => expect(result.current?.status).toBe(status));
        expect(fetch).toHaveBeenCalledTimes(requests);
      },
    );
  });

  test("a query that waited for the network obeys the default retry", async () => {
    const { fetch, client, mount } = setUp({
      status: 503,
      defaults: { retry: false },
    });
    const { onlineManager, useQuery } = app.tanstack;
    onlineManager.setOnline(false);
    const { result, rerender } = mount(
      () => useQuery(app.queries.listPetsQuery(client)).error,
    );
    rerender();
    onlineManager.setOnline(true);
    await until(() => expect(result.current?.status).toBe(503));
    expect(fetch).toHaveBeenCalledOnce();
  });

  test("a prefetch is not retried", async () => {
    const { fetch, client, cache } = setUp({ status: 503 });
    await cache.prefetchQuery(app.queries.listPetsQuery(client));
    expect(fetch).toHaveBeenCalledOnce();
  });
});
