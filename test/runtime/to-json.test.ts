import fc from "fast-check";
import { expect, it } from "vitest";
import { toJson } from "../../generator/runtime/http/to-json.js";

it("writes what JSON.stringify writes, and every digit of a bigint beside it", () => {
  const property = fc.property(fc.jsonValue(), fc.bigInt(), (value, big) => {
    expect(toJson(value)).toBe(JSON.stringify(value));
    expect(toJson([value, { big }])).toBe(
      `[${JSON.stringify(value)},{"big":${big}}]`,
    );
  });
  fc.assert(property, { seed: 4 });
});
