// What the server works out once must hold for every later request.
import { expect, test } from "vitest";
import {
  redact,
  redactInput,
} from "../../generator/runtime/server/redaction.js";
import { Router } from "../../generator/runtime/server/routing/router.js";

test("one schema fills its defaults in a request, and never in a response", () => {
  const rules = { members: { a: { default: () => 1 }, b: {} } };
  for (let round = 0; round < 2; round++) {
    expect(redactInput({ b: 2, c: 3 }, rules)).toEqual({ a: 1, b: 2 });
    expect(redact({ b: 2, c: 3 }, rules)).toEqual({ b: 2 });
  }
});

test("a union chooses anew for each item, and a tuple for each place", () => {
  const member = (kind, members) => ({
    when: { tag: "kind", is: [kind] },
    redaction: { members: { kind: {}, ...members } },
  });
  const union = { any: [member("a", { a: {} }), member("b", { b: {} })] };
  const rules = { prefix: [{ members: { a: {} } }], items: { all: [union] } };
  const items = ["b", "a", "b"].map((kind) => ({ kind, a: 1, b: 2 }));
  expect(redact(items, rules)).toEqual([
    { a: 1 },
    { kind: "a", a: 1 },
    { kind: "b", b: 2 },
  ]);
});

test("the methods of one path keep their own rules for its variables", () => {
  const router = new Router();
  const path = "/files/{a}/{b}";
  router.add({ method: "GET", path, multiSegment: ["a"] });
  router.add({ method: "HEAD", path, multiSegment: ["a"] });
  router.add({ method: "PUT", path, multiSegment: ["a"], allowsEmpty: ["b"] });
  const found = router
    .find("/files/x/y", "")
    .map(({ route, values }) => `${route.method} ${values.get("b")}`);
  expect(found).toEqual(["GET y", "HEAD y", "PUT y", "PUT "]);
});
