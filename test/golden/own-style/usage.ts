import { createHandler } from "./output/handlers.js";
import { createClient, isOrder, putOrder, type Order } from "./output/index.js";
import { mockOrder } from "./output/mocks.js";
import { zOrder } from "./output/zod.js";
import { Decimal, orderId } from "./scalars.js";

const order: Order = {
  orderId: orderId.decode("ord_1"),
  netTotal: new Decimal("12345678901234567890.10"),
  orderState: "on_hold",
  taxByRegion: { new_york: { taxRate: new Decimal("0.080") } },
  paidBy: { payKind: "gift_card", cardCode: "A" },
  legacy_ref: "a",
  legacyRef: 1,
};

// @ts-expect-error An id is no plain string.
export const unbranded: Order = { ...order, orderId: "ord_1" };

const wire = { order_id: "ord_1", net_total: 1 };

export const accepted = [
  isOrder(order),
  isOrder(mockOrder()),
  zOrder.safeParse(order).success,
];

export const rejected = [
  isOrder(wire),
  isOrder({ ...order, netTotal: 1 }),
  isOrder({ ...order, netTotal: new Decimal("-1") }),
  zOrder.safeParse(wire).success,
  zOrder.safeParse({ ...order, netTotal: "1" }).success,
];

export async function pairs(): Promise<[unknown, unknown][]> {
  const handler = createHandler({
    operations: {
      putOrder: ({ path, body }) => ({
        status: 200,
        body: { ...body, orderId: path.orderId },
      }),
    },
  });
  const client = createClient({ baseUrl: "http://localhost", fetch: handler });
  const path = { orderId: orderId.decode("ord_2") };
  const answer = await putOrder(client, { path, body: order });
  return [[answer, { ...order, ...path }]];
}
