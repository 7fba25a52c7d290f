import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { callOperation } from "../../generator/plan/wire/run.js";
import { mediaKindOf } from "../../generator/runtime/wire/media-types.js";
import { send, serve } from "../client/support.js";
import { mend } from "../mend/support.js";
import { read } from "../support/read.js";

const SPEC = readFileSync(new URL("spec.yaml", import.meta.url), "utf8");

test.each([
  ["Application/Problem+JSON; charset=utf-8", "json"],
  ["application/x-amz-json-1.1", "json"],
  ["application/stream+json", "lines"],
  ["application/geo+json-seq", "lines"],
  ["text/event-stream", "events"],
  ["application/atom+xml", "text"],
  ["application/jsonpath", "bytes"],
  ["application/json+gzip", "bytes"],
])("%s is %s", (type, kind) => {
  expect(mediaKindOf(type)).toBe(kind);
});

test("a command sends a request and judges its answer with no generated code", async () => {
  const { plan } = await read(SPEC);
  const files = plan.operations.find(({ id }) => id === "files");
  const { baseUrl, seen } = await serve((response) =>
    send(response, 200, { whole: 1 }),
  );
  const options = { path: { dir: "a b" }, query: { ids: [1, 2] } };
  const client = { baseUrl, auth: { key: "secret" }, drift: "reject" };
  const { error } = await callOperation(client, options, files, plan).result();
  expect(seen).toMatchObject([
    { url: "/files/a%20b?ids=1%7C2", headers: { "x-key": "secret" } },
  ]);
  expect(error.issues).toMatchObject([{ path: ["whole"], keyword: "type" }]);
});

function mendCall(path, mimeType, text) {
  const entry = {
    request: { method: "GET", url: `http://wire.test/v1${path}` },
    response: { status: 200, content: { mimeType, text } },
  };
  const har = { log: { version: "1.2", entries: [entry] } };
  return mend({ "openapi.yaml": SPEC, "calls.har": har }, ["calls.har"]);
}

test("mend knows a call whose path value is empty", async () => {
  const { stdout } = await mendCall(
    "/files/",
    "application/json",
    '{"whole":null}',
  );
  expect(stdout).toContain("Verse.whole may be null");
});

test("mend reads a stream as a client does", async () => {
  const { stdout } = await mendCall(
    "/bake",
    "text/event-stream",
    'event: ping\ndata: {}\n\nevent: rising\ndata: {"height":null}\n\ndata: over\n\n',
  );
  expect(stdout).toContain("Rising.height may be null");
  expect(stdout).toContain("1 change");
});

test("mend reads lines that are labelled as the whole answer's JSON", async () => {
  const { stdout } = await mendCall(
    "/tail?live=true",
    "application/json",
    '{"word":"a"}\n{"word":null}',
  );
  expect(stdout).toContain("Word.word may be null");
});

test("mend gives JSON that is labelled as text its schema", async () => {
  const { text } = await mendCall("/files/a", "text/plain", '{"whole":"a"}');
  expect(text).toMatch(
    /text\/plain:\s+schema:\s+\$ref: .*application~1json\/schema/,
  );
});
