import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { openapi, typeErrors, writeFiles } from "../support/project.js";
import {
  DONE,
  integer,
  listOf,
  object,
  reply,
  serverFor,
  string,
} from "./support.js";

const file = { ...string, format: "binary" };
const put = (operationId, body) => ({
  put: {
    operationId,
    requestBody: { required: true, ...body },
    responses: DONE,
  },
});
const row = {
  ...object({ id: integer, kind: { ...string, default: "a" } }),
  required: ["id"],
};
const form = {
  ...object({ title: string, photos: listOf(file), tags: listOf(integer) }),
  required: ["title"],
};
const { root, api } = await serverFor(
  openapi({
    paths: {
      "/bytes": put("bytes", reply(file, "application/octet-stream")),
      "/lines": put("lines", {
        content: {
          ...reply(row, "application/jsonl").content,
          ...reply(row, "application/json-seq").content,
        },
      }),
      "/form": put("form", reply(form, "multipart/form-data")),
      "/json": put("json", reply(row)),
    },
  }),
);

const LINES = { "content-type": "application/jsonl" };
const FORM = { "content-type": "multipart/form-data; boundary=b" };
const textOf = (stream) => new Response(stream).text();
const part = (name, content, more = "") =>
  `--b\r\nContent-Disposition: form-data; name="${name}"${more}\r\n\r\n${content}\r\n`;
const photo = (content, name = "a.png") =>
  part("photos", content, `; filename="${name}"`);
const END = "--b--\r\n";

async function itemsOf(body) {
  const items = [];
  for await (const item of body) items.push(item);
  return items;
}

async function formOf(body) {
  const files = [];
  for await (const { field, name, stream } of body)
    files.push([field, name, await textOf(stream)]);
  return [files, await body.fields()];
}

function* cut(content, size) {
  const bytes = Buffer.from(content);
  for (let at = 0; at < bytes.length; at += size)
    yield bytes.subarray(at, at + size);
}

/** What `read` makes of a body; or the status of the refusal, and the paths and keywords of its issues. */
async function send(name, chunks, read, headers = {}, options = {}) {
  const handler = api.createHandler({
    operations: { [name]: async ({ body }) => Response.json(await read(body)) },
    fallback: () => Response.error(),
    streams: { [name]: 100_000 },
    maxBodyBytes: 500,
    ...options,
  });
  const source = chunks[Symbol.iterator]();
  const pull = (controller) => {
    const { done, value } = source.next();
    if (done) controller.close();
    else controller.enqueue(Buffer.from(value));
  };
  const body = new ReadableStream({ pull }, { highWaterMark: 0 });
  const response = await handler(`http://127.0.0.1/${name}`, {
    method: "PUT",
    body,
    headers,
    duplex: "half",
  });
  const answer = await response.json();
  if (response.ok) return answer;
  return [
    response.status,
    ...(answer.issues ?? []).map(
      ({ path, keyword }) => `${path.join(".")} ${keyword}`,
    ),
  ];
}

/** Never ends, and counts how often `chunk` has been taken. */
function endless(chunk, start = chunk) {
  return {
    taken: 0,
    *[Symbol.iterator]() {
      for (yield start; ; this.taken++) yield chunk;
    },
  };
}

describe("bytes", () => {
  test("may be more than is held in memory, also in gzip", async () => {
    const content = "x".repeat(50_000);
    expect(await send("bytes", cut(content, 999), textOf)).toBe(content);
    const gzip = { "content-encoding": "gzip" };
    expect(await send("bytes", cut(gzipSync(content), 9), textOf, gzip)).toBe(
      content,
    );
    expect(
      await send("bytes", [gzipSync(content.repeat(3))], textOf, gzip),
    ).toEqual([413]);
    expect(await send("bytes", [content], textOf, gzip)).toEqual([400]);
  });

  test("are read only as the handler asks", async () => {
    const source = endless("x");
    await send("bytes", source, (body) => body.getReader().read());
    expect(source.taken).toBe(0);
  });

  test("are refused at the limit, though the handler catches the failure", async () => {
    const source = endless("x".repeat(10_000));
    expect(
      await send("bytes", source, (body) => textOf(body).catch(() => "fine")),
    ).toEqual([413]);
    expect(source.taken).toBeLessThan(11);
    expect(
      await send("bytes", ["x"], () => 1, { "content-length": "100001" }),
    ).toEqual([413]);
  });

  test("may be none only where a media type says that they are a body", async () => {
    expect(await send("bytes", [], textOf)).toEqual([400, "body required"]);
    expect(
      await send("bytes", [], textOf, {
        "content-type": "application/octet-stream",
      }),
    ).toBe("");
  });
});

describe("items", () => {
  const rows = [
    { id: 1, kind: "é" },
    { id: 2, kind: "a" },
  ];

  test.each([1, 7, 1000])(
    "are checked and filled in, in chunks of %i",
    async (size) => {
      const lines = '{"id":1,"kind":"é","admin":true}\r\n \n{"id":2}';
      expect(await send("lines", cut(lines, size), itemsOf, LINES)).toEqual(
        rows,
      );
      const records = '\u001e{"id":1,\n"kind":"é"}\n\u001e{"id":2}\n';
      expect(
        await send("lines", cut(records, size), itemsOf, {
          "content-type": "application/json-seq",
        }),
      ).toEqual(rows);
    },
  );

  test("stop at a wrong one, a long one, and the limit", async () => {
    expect(
      await send("lines", ['{"id":1}\n{"id":"2"}\n'], itemsOf, LINES),
    ).toEqual([400, "body.1.id type"]);
    const source = endless("1".repeat(100));
    expect([await send("lines", source, itemsOf, LINES), source.taken]).toEqual(
      [[413], 4],
    );
    expect(
      await send(
        "lines",
        endless(`{"id":1}${" ".repeat(400)}\n`),
        itemsOf,
        LINES,
      ),
    ).toEqual([413]);
  });
});

describe("multipart", () => {
  const title = part("title", "t");

  test.each([1, 61, 1025, 100_000])(
    "gives files, then fields, in chunks of %i",
    async (size) => {
      const content = "é\r\n--bb\r\n--b--x".repeat(200);
      const body = [
        "preamble\r\n",
        photo(content, "../a.png"),
        part("tags", "1"),
        photo("", ""),
        photo("", "empty.png"),
        part("photos", "aGk=", "\r\nContent-Transfer-Encoding: base64"),
        part("stray", "x", '; filename="x"'),
        title,
        "--b--",
      ];
      expect(
        await send("form", cut(body.join(""), size), formOf, FORM, {
          maxBodyBytes: 600,
        }),
      ).toEqual([
        [
          ["photos", "a.png", content],
          ["photos", "empty.png", ""],
          ["photos", "blob", "hi"],
        ],
        { tags: [1], title: "t" },
      ]);
    },
  );

  test("a file that is passed over cannot be read later", async () => {
    const late = async (body) => {
      const [{ stream }] = await itemsOf(body);
      return [await textOf(stream).catch(String), await body.fields()];
    };
    expect(await send("form", [photo("x"), title, END], late, FORM)).toEqual([
      "TypeError: Read a file before you ask for what follows it.",
      { title: "t" },
    ]);
  });

  test.each([
    ["a missing field", [photo("x"), END], [400, "body.title required"]],
    ["a cut", [title, photo("x")], [400, "body contentMediaType"]],
    [
      "endless headers",
      endless("a".repeat(999), "--b\r\n"),
      [400, "body contentMediaType"],
    ],
    ["an endless field", endless("x".repeat(999), title), [413]],
    ["an endless file", endless("x".repeat(999), photo("")), [413]],
  ])("refuses %s", async (_, chunks, refusal) => {
    expect(await send("form", chunks, formOf, FORM)).toEqual(refusal);
  });

  test.each([{}, { form: 1e6 }])(
    "has a limit on parts, with streams %j",
    async (streams) => {
      const sending = (count, options?) =>
        send(
          "form",
          [title, part("tags", "1").repeat(count - 1), END],
          (body) => body.fields?.().then(() => "ok") ?? "ok",
          FORM,
          { streams, maxBodyBytes: 1e6, ...options },
        );
      expect(await sending(1000)).toBe("ok");
      expect(await sending(1001)).toEqual([400, "body maxParts"]);
      expect(await sending(3, { maxParts: 2 })).toEqual([400, "body maxParts"]);
    },
  );
});

test("`streams` names only operations that can take one", () => {
  for (const streams of [{ json: 1 }, { nothing: 1 }, { bytes: true }]) {
    expect(() =>
      api.createHandler({ operations: { bytes() {} }, fallback() {}, streams }),
    ).toThrow("`streams");
  }
});

test("a body is typed as a stream just where it is one", () => {
  writeFiles(root, {
    "use.ts": `import { createHandler, type Handlers } from "./client/handlers.js";
      declare const whole: Handlers;
      declare const streaming: Handlers<unknown, unknown, "bytes" | "lines">;
      const fallback = () => new Response();
      createHandler({ operations: whole });
      createHandler({ operations: streaming, streams: { bytes: 1, lines: 1 } });
      createHandler({ fallback, operations: { bytes: ({ body }) => Response.json(body.size) } });
      createHandler({
        fallback,
        operations: {
          bytes: ({ body }) => Response.json(body.locked),
          async lines({ body }) {
            for await (const { kind } of body) kind.trim();
            return { status: 204 };
          },
          async form({ body }) {
            for await (const { stream } of body) stream.getReader();
            const fields = await body.fields();
            // @ts-expect-error
            fields.photos;
            return Response.json(fields.title.trim());
          },
        },
        streams: { bytes: 1, lines: 1, form: 1 },
      });
      // @ts-expect-error
      createHandler({ operations: streaming });
      // @ts-expect-error
      createHandler({ operations: streaming, streams: { bytes: 1 } });
      // @ts-expect-error
      createHandler({ operations: whole, streams: { bytes: 1 } });
      // @ts-expect-error
      createHandler({ operations: streaming, streams: { bytes: 1, lines: 1, form: 1 } });
      // @ts-expect-error
      createHandler({ operations: {}, fallback, streams: { json: 1 } });`,
  });
  expect(typeErrors(root)).toEqual([]);
});
