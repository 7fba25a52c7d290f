import fc from "fast-check";
import { expect, it } from "vitest";
import { toJson } from "../../generator/runtime/wire/to-json.js";

it("writes what JSON.stringify writes, and every digit of a bigint beside it", () => {
  const property = fc.property(fc.jsonValue(), fc.bigInt(), (value, big) => {
    expect(toJson(value)).toBe(JSON.stringify(value));
    expect(toJson([value, { big }])).toBe(
      `[${JSON.stringify(value)},{"big":${big}}]`,
    );
  });
  fc.assert(property, { seed: 4 });
});

it.each([
  ["Uint8Array", new Uint8Array([1, 2])],
  ["Uint8Array", new Uint8Array()],
  ["Uint8Array", Buffer.from("ab")],
  ["Float32Array", new Float32Array([1])],
  ["ArrayBuffer", new ArrayBuffer(2)],
  ["DataView", new DataView(new ArrayBuffer(2))],
  ["Map", new Map([["a", 1]])],
  ["Set", new Set([1])],
])("refuses a %s", (name, value) => {
  for (const body of [value, { files: [value] }])
    expect(() => toJson(body)).toThrow(`JSON cannot hold a ${name}`);
});

it("writes plain data that looks like bytes", () => {
  const value = [{ 0: 1 }, { type: "Buffer", data: [1] }];
  expect(toJson(value)).toBe(JSON.stringify(value));
});
