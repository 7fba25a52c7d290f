import * as api from "./output/index.js";

export const row: api.Row = ["a", true, 1, 2];
export const stock: api.Stock = { shop: "north", figs: 3 };
// @ts-expect-error a point has two numbers
export const point: api.Point = [1];

export const accepted = [
  api.isRow(row),
  api.isStock(stock),
  api.isHand(["ace", 2]),
  api.isLabels({ "x-a": "b" }),
  api.isTree({ a: { b: {} } }),
];
export const rejected = [
  api.isRow(["a", 1]),
  api.isStock({ shop: "north", figs: "3" }),
  api.isHand([2]),
  api.isHand(["ace", [1], [1]]),
  api.isLabels({}),
  api.isLabels({ a: "b" }),
  api.isLabels({ "x-long": "b" }),
  api.isOrder({ lines: [{}] }),
  api.isTree({ a: { b: 1 } }),
];
