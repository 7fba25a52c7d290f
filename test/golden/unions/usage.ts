import * as api from "./output/index.js";

export const width = (shape: api.Shape): number =>
  shape.kind === "circle" ? 2 * shape.radius : shape.side;
export const digits = (payment: api.Payment): string | undefined =>
  payment.method === "card" ? payment.last4 : undefined;
export const load = (vehicle: api.Vehicle): number =>
  vehicle.type === "Van" ? vehicle.load : 0;

export const accepted = [
  api.isPayment({ method: "card" }),
  api.isPayment({ method: "Cash" }),
  api.isVehicle({ type: "Bike", wheels: 2 }),
  api.isFilter({ all: ["a", { not: "b" }] }),
];
export const rejected = [
  api.isPayment({ method: "Card" }),
  api.isVehicle({ type: "Van", wheels: 4 }),
  api.isBike({ type: "Van", wheels: 4, load: 1 }),
  api.isFilter({ all: [1] }),
];
export const pairs = () => [
  [
    api.shapeSchema["~standard"].validate({ kind: "square", side: "1" }).issues,
    [{ path: ["side"], keyword: "type", message: "Expected a number" }],
  ],
  [
    api.shapeSchema["~standard"].validate({ kind: "star" }).issues,
    [
      {
        path: ["kind"],
        keyword: "enum",
        message: 'Expected "circle" or "square"',
      },
    ],
  ],
];
