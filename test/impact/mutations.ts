// Changes to a spec that the compiler can see, and a program in which each line stands alone.
import { integer, object, string } from "../diff/support.js";

function nodesIn(value) {
  return typeof value === "object" && value !== null
    ? [value, ...Object.values(value).flatMap(nodesIn)]
    : [];
}

const replace = (node, other) => {
  for (const key of Object.keys(node)) delete node[key];
  Object.assign(node, structuredClone(other));
};

function ofObject(node, name) {
  const own = Object.keys(node.properties).filter((key) => key !== "kind");
  const without = (key) => node.required.filter((one) => one !== key);
  return [
    [
      `${name} gains a required property`,
      () => {
        node.properties.added = string;
        node.required.push("added");
      },
    ],
    [
      `${name} gains an optional property`,
      () => (node.properties.extra = string),
    ],
    ...own.flatMap((key) => [
      [
        `${key} is removed`,
        () => {
          delete node.properties[key];
          node.required = without(key);
        },
      ],
      [
        `${key} changes whether it is required`,
        () =>
          (node.required = node.required.includes(key)
            ? without(key)
            : [...node.required, key]),
      ],
      [
        `${key} may be null`,
        () =>
          (node.properties[key] = {
            anyOf: [node.properties[key], { type: "null" }],
          }),
      ],
      [
        `${key} becomes a list`,
        () =>
          (node.properties[key] = {
            type: "array",
            items: node.properties[key],
          }),
      ],
      [
        `${key} becomes a boolean`,
        () => (node.properties[key] = { type: "boolean" }),
      ],
    ]),
  ];
}

function ofOperation(node, path) {
  const { operationId: name, parameters = [], responses } = node;
  const added = (place) => () =>
    (node.parameters = [
      ...parameters,
      { name: "added", in: place, required: true, schema: string },
    ]);
  return [
    [
      `${name} is removed`,
      () => delete path[Object.keys(path).find((key) => path[key] === node)],
    ],
    [`${name} is renamed`, () => (node.operationId += "Now")],
    [`${name} needs a query`, added("query")],
    [`${name} needs a header`, added("header")],
    ...parameters
      .filter((one) => one.in !== "path")
      .flatMap((one) => [
        [
          `${one.name} is removed`,
          () => (node.parameters = parameters.filter((other) => other !== one)),
        ],
        [`${one.name} is required`, () => (one.required = true)],
      ]),
    ...parameters.map((one) => [
      `${one.name} becomes a boolean`,
      () => (one.schema = { type: "boolean" }),
    ]),
    ...Object.keys(responses).flatMap((status) => [
      [
        `${name} loses ${status}`,
        () => {
          delete responses[status];
          if (status < 300) responses[202] = { description: "" };
        },
      ],
      ...Object.values(responses[status].content ?? {}).map((content) => [
        `${name} ${status} has another body`,
        () => (content.schema = object({ total: string })),
      ]),
      ...Object.values(responses[status].headers ?? {}).map((header) => [
        `${name} has another header`,
        () => (header.schema = string),
      ]),
    ]),
    [
      `${name} gains 400`,
      () =>
        (responses[400] = {
          description: "",
          content: {
            "application/json": { schema: object({ code: integer }) },
          },
        }),
    ],
  ];
}

/** Each as `[description, apply]`. */
export function mutationsOf(spec) {
  const ofNodes = nodesIn(spec).flatMap((node) => [
    ...(node.properties
      ? ofObject(node, Object.keys(node.properties).join())
      : []),
    ...(node.enum
      ? [
          [`${node.enum} gains a value`, () => node.enum.push("added")],
          [`${node.enum} loses one`, () => node.enum.pop()],
          [`${node.enum} becomes text`, () => replace(node, string)],
        ]
      : []),
    ...(node.oneOf
      ? [
          ["a union loses its last member", () => node.oneOf.pop()],
          ["a union loses its first member", () => node.oneOf.shift()],
          [
            "a union gains a member",
            () => node.oneOf.push(object({ kind: { const: "bank" } })),
          ],
        ]
      : []),
  ]);
  const ofOperations = Object.values(spec.paths).flatMap((path) =>
    Object.values(path).flatMap((node) => ofOperation(node, path)),
  );
  const ofNames = Object.keys(spec.components.schemas).map((name) => [
    `${name} is renamed`,
    () =>
      replace(
        spec,
        JSON.parse(
          JSON.stringify(spec)
            .replaceAll(`/${name}"`, `/${name}2"`)
            .replace(`"${name}":`, `"${name}2":`),
        ),
      ),
  ]);
  return [...ofNodes, ...ofOperations, ...ofNames];
}

const GET = 'api.getOrder(client, { path: { id: "1" } })';

/** Ways to come by an order. */
const ORDERS = [
  (use) => `const order = await ${GET}; ${use}`,
  (use) => `${GET}.then((order) => { ${use} });`,
  (use) => `const { data: [order] } = await api.listOrders(client); ${use}`,
  (use) => `for await (const order of api.listOrdersItems(client)) { ${use} }`,
  (use) =>
    `for await (const { ...order } of await api.watchOrders(client)) { ${use} }`,
  (use) =>
    `const got = await retry(() => ${GET}.result()); if (!got.ok) return; const order = got.data; ${use}`,
  (use) => `return (order: Readonly<api.Order>) => { ${use} };`,
];

const READS = [
  "order.id satisfies string;",
  "const { item } = order; item.trim();",
  "((one: { total: number }) => one)(order);",
  'order.status === "lost";',
  "({ open: 1, paid: 2, lost: 3 })[order.status].toFixed();",
  'order.size satisfies "s" | "m" | "l" | undefined;',
  "order.ship?.city.trim();",
  'order.notes?.["a"]?.text.trim();',
  'if (order.pay.kind === "card") order.pay.last4.trim();',
  'if (order.pay.kind !== "card") order.pay.change.toFixed();',
];

/** Ways to pass options. */
const CALLS = [
  (call, options) => `await api.${call}(client, ${options});`,
  (call, options) =>
    `const { ${call}: run } = api; await run(client, { ...{ retries: 1 }, ...(${options} satisfies Parameters<typeof run>[1]) });`,
  (call, options) => `await bind(api.${call})(${options});`,
];

const OPTIONS = [
  ["listOrders", "{}"],
  [
    "listOrders",
    '{ query: { limit: 1, sort: "old" }, headers: { "X-Tenant": "a" } }',
  ],
  ["createOrder", '{ body: { item: "a" } }'],
  [
    "createOrder",
    '{ body: { item: "a", gift: true, tags: ["a"], lines: [{ sku: "a" }, { sku: "b", count: 1 }] } }',
  ],
  ["cancelOrder", '{ path: { id: "1" } }'],
  ["getMe", "{}"],
];

const ORDER =
  '{ id: "1", item: "a", total: 1, status: "lost", size: "l", ship: { city: "a" }, pay: { kind: "cash", change: 1 }, notes: { a: { text: "a" } } }';
const FAILURE =
  'const made = await api.createOrder(client, JSON.parse("")).result(); if (made.ok || made.error.kind !== "api") return; const { error } = made;';
const handler = (name, code) =>
  `const one: Handlers["${name}"] = ${code}; return one;`;

const OTHERS = [
  `const order: api.Order = ${ORDER}; return order;`,
  'const lines = [{ sku: "a" }]; const draft: api.Draft = { item: "a", lines }; return draft;',
  "const words: Record<api.Status, number> = { open: 1, paid: 2, lost: 3 }; return words;",
  "const names: Record<keyof api.User, number> = { name: 1, item: 2 }; return names;",
  "return (line: api.Line) => line.count?.toFixed();",
  "(await api.getOwner(client)).name.trim();",
  'const page = await api.listOrders(client).result(); if (page.ok) page.declaredHeaders["x-rate"]?.toFixed();',
  `${FAILURE} if (error.status === 422) error.body.reason.trim();`,
  `${FAILURE} if (error.status !== 422) error.body.other.trim();`,
  handler(
    "getOrder",
    `({ path }) => { path.id.trim(); return { status: 200, body: ${ORDER} }; }`,
  ),
  handler(
    "listOrders",
    '({ query }) => { query.limit?.toFixed(); query.sort satisfies "new" | "old"; return { status: 200, body: { data: [] } }; }',
  ),
  handler(
    "createOrder",
    'async ({ body }) => { body.item.trim(); body.lines?.map(({ sku }) => sku.trim()); return { status: 409, body: { other: "a" } }; }',
  ),
  'const { body } = await readWebhook(new Request(""), JSON.parse("")); body.at.trim(); body.order.total.toFixed();',
];

const LINES = [
  ...READS.flatMap((use) => ORDERS.map((way) => way(use))),
  ...OPTIONS.flatMap((options) => CALLS.map((way) => way(...options))),
  ...OTHERS,
];

export const PROGRAM = `import * as api from "./api/index.js";
import { readWebhook, type Handlers } from "./api/handlers.js";
const client = api.createClient();
const retry = <T>(run: () => Promise<T>) => run();
const bind = <O, R>(call: (one: api.ApiClient, options: O) => R) => (options: O) => call(client, options);
${LINES.map((line, index) => `export async function use${index}() { ${line} }`).join("\n")}
`;
