import { createParser } from "eventsource-parser";
import fc from "fast-check";
import { expect, it } from "vitest";
import { call } from "../../generator/runtime/client/call.js";
import { events } from "../../generator/runtime/client/response/events.js";

async function ours(chunks) {
  const fetch = async () => new Response(ReadableStream.from(chunks));
  const client = { serverUrl: "http://events.test", fetch };
  const responses = { 200: events(() => true) };
  const items = [];
  for await (const { event, id, data } of await call(
    client,
    {},
    { method: "GET", path: "/", responses },
  )) {
    items.push({ event, id, data });
  }
  return items;
}

function theirs(bytes) {
  const items = [];
  const parser = createParser({
    onEvent: ({ event, id, data }) => items.push({ event, id, data }),
  });
  // The last comment settles a final CR, which this parser holds back in case an LF follows.
  parser.feed(`${new TextDecoder().decode(bytes)}:`);
  return items;
}

const line = fc
  .tuple(
    fc.constantFrom(
      "data",
      "data",
      "data",
      "event",
      "id",
      "retry",
      "",
      "",
      " data",
      "Data",
    ),
    fc.constantFrom("", ":", ": ", ":  "),
    fc.oneof(
      fc.constant(""),
      fc.string({ unit: fc.constantFrom(..."a1: é😀\0\u2028\ufeff") }),
    ),
    fc.constantFrom("\n", "\r", "\r\n", "\n\n", "\r\n\r\n", ""),
  )
  .map((parts) => parts.join(""));

it("reads the events that eventsource-parser reads, however the bytes are cut", async () => {
  const property = fc.asyncProperty(
    fc.constantFrom("", "\ufeff"),
    fc.array(line, { maxLength: 30, size: "max" }),
    fc.array(fc.nat(12), { minLength: 1 }),
    async (mark, lines, sizes) => {
      const bytes = Buffer.from(mark + lines.join(""));
      const chunks = [];
      for (let start = 0; start < bytes.length; start += chunks.at(-1).length) {
        chunks.push(
          bytes.subarray(
            start,
            start + [...sizes, 1][chunks.length % (sizes.length + 1)],
          ),
        );
      }
      expect(await ours(chunks)).toEqual(theirs(bytes));
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 500 });
});
