import * as api from "./output/index.js";

export const size: api.Size = null;
// @ts-expect-error not a listed value
export const level: api.Level = 3;

export const accepted = [
  api.isPercent(0.3),
  api.isSerial(2 ** 60),
  api.isSlug("a/b"),
  api.isLegacy("a-b.c"),
  api.isWord("Åre"),
  api.isOrigin({ y: [0], x: 0 }),
  api.isShort("🌲🌲🌲"),
  api.isShort(12345),
];
export const rejected = [
  api.isPercent(0.35),
  api.isPercent(NaN),
  api.isSerial(0),
  api.isSlug("a"),
  api.isWord("a1"),
  api.isOrigin({ x: 0 }),
  api.isShort("four"),
];
export const pairs = () => [
  [api.sizeValues, ["small", "large"]],
  [api.levelValues, [1, 2]],
];
