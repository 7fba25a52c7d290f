import {
  chmodSync,
  existsSync,
  readFileSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { describe, expect, test, vi } from "vitest";
import { register } from "../../generator/cli/commands/mend/command.js";
import { clientFor } from "../support/client.js";
import { cli } from "../support/command.js";
import { typeErrors, workspace, writeFiles } from "../support/project.js";
import { logOf, mend, object, reportOf, specOf } from "./support.js";

const FILES = {
  "openapi.yaml": `openapi: 3.0.3
info: { title: Pets, version: "1" }
servers: [{ url: "https://pets.example/v1" }]
paths:
  /pets/{id}:
    parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
    get:
      operationId: getPet
      responses:
        200:
          description: The pet
          content:
            application/json:
              schema: { $ref: models/pet.yaml }
              examples:
                right: { value: { name: Rex, mood: calm } }
                wrong: { value: { name: null, mood: calm } }
    put:
      operationId: putPet
      requestBody: { content: { application/json: { schema: { $ref: models/pet.yaml } } } }
      responses: { 204: { description: Done } }
`,
  "models/pet.yaml": `type: object
additionalProperties: false
required: [name, mood]
properties:
  name: { type: string }
  mood: { type: string, enum: [calm] }
`,
};

const NULL_NAME = reportOf([
  { path: ["name"], keyword: "type", received: "null", count: 2 },
]);
const NULLABLE = {
  "x-file": "models/pet.yaml",
  target: "$[?@.name.type == 'string' && !@.name.nullable].name",
  update: { nullable: true },
};
const withLog = (log, more = {}) => ({ ...FILES, "drift.jsonl": log, ...more });

test("from a client's reports to a client that takes those answers", async () => {
  const answers = [
    () => Response.json({ name: null, mood: "wild", age: 3 }),
    () => Response.json({ mood: "calm" }),
    () => new Response(null, { status: 204 }),
    () => new Response("Rex", { headers: { "content-type": "text/plain" } }),
  ];
  async function callAll(options, files) {
    const { api, root } = await clientFor(
      FILES["openapi.yaml"],
      options,
      files,
    );
    const reports = [];
    const results = [];
    for (const fetch of answers) {
      const client = api.createClient({
        fetch: async () => fetch(),
        drift: "reject",
        onDrift: (report) => reports.push(report),
      });
      results.push(
        (await api.getPet(client, { path: { id: "1" } }).result()).ok,
      );
    }
    return { root, reports, results };
  }

  const before = await callAll({}, FILES);
  expect(before.results).toEqual([false, false, false, false]);
  const { root } = await mend(withLog(logOf(...before.reports)));
  const after = await callAll({
    input: join(root, "openapi.yaml"),
    overlays: [join(root, "overlay.yaml")],
  });
  expect(after).toMatchObject({
    reports: [],
    results: [true, true, true, true],
  });
  expect(typeErrors(after.root)).toEqual([]);
});

test("prints each change with its count, its place and the request that shares it", async () => {
  const stale = reportOf([{ keyword: "type", received: "null" }], {
    operation: "gone",
  });
  const { stdout, actions } = await mend(
    withLog(logOf(NULL_NAME, NULL_NAME, stale)),
  );
  expect(actions).toEqual([NULLABLE]);
  expect(stdout.split("\n")).toEqual([
    `${join("models", "pet.yaml")}:5: pet.name may be null (seen 4 times). The request of putPet shares this schema.`,
    "Not mended: type in gone 200 (seen 1 time): the spec has no such operation.",
    "overlay.yaml: 1 change. Review it, add it to the option `overlays` and generate again.",
    "",
  ]);
});

test("finds a renamed function by its route, and reads a log as Windows saves it", async () => {
  const report = {
    level: 30,
    ...NULL_NAME,
    operation: "oldName",
    route: "GET /pets/{id}",
  };
  const { actions } = await mend(
    withLog(`\ufeff\r\n${JSON.stringify(report)}\r\n\r\n`),
  );
  expect(actions).toEqual([NULLABLE]);
});

test("reads a log whose lines end in a carriage return alone", async () => {
  const log = logOf(NULL_NAME, NULL_NAME).replaceAll("\n", "\r");
  expect((await mend(withLog(log))).stdout).toContain("(seen 4 times)");
});

test("lint counts the examples that a call would reject, and --examples mends them", async () => {
  const root = workspace(FILES);
  expect((await cli(root, ["lint", "openapi.yaml"])).stdout).toMatch(
    /reject 1 of the 2 .*\n?.*wireproof mend openapi.yaml --examples/,
  );
  expect((await mend(root, ["--examples"])).actions).toEqual([NULLABLE]);
  expect(
    (await cli(root, ["lint", "openapi.yaml", "--overlay", "overlay.yaml"]))
      .stdout,
  ).toBe("openapi.yaml: no faults\n");
});

test("a report of an HTML page changes nothing", async () => {
  const report = reportOf([{ keyword: "contentType", received: "string" }], {
    contentType: "text/html",
  });
  const { actions, stdout } = await mend(withLog(logOf(report)));
  expect(actions).toEqual([]);
  expect(stdout).toContain("an HTML page, such as a sign-in page");
});

test("says that a report of a wrong type may hide other faults", async () => {
  const report = reportOf([
    { path: ["name"], keyword: "type", received: "number" },
  ]);
  expect((await mend(withLog(logOf(report)))).stdout).toContain(
    "mend again from new reports",
  );
});

test("two runs at once lose no change", async () => {
  const missing = reportOf([
    { path: ["mood"], keyword: "required", received: "undefined" },
  ]);
  const root = workspace(
    withLog(logOf(NULL_NAME), { "other.jsonl": logOf(missing) }),
  );
  // In one process, each run has read the overlay before the other writes it.
  const out = join(root, "overlay.yaml");
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  const runs = ["drift.jsonl", "other.jsonl"].map((log) => {
    const program = new Command();
    register(program);
    return program.parseAsync(
      ["mend", join(root, "openapi.yaml"), join(root, log), "--out", out],
      { from: "user" },
    );
  });
  await Promise.all(runs).finally(() => write.mockRestore());
  const { stdout, actions } = await mend(root, ["drift.jsonl", "other.jsonl"]);
  expect([stdout, actions.length]).toEqual(["overlay.yaml: no change.\n", 2]);
});

test.skipIf(process.platform === "win32")(
  "the overlay keeps its mode, also behind a link",
  async () => {
    const root = workspace(
      withLog(logOf(NULL_NAME), {
        "real.yaml": "overlay: 1.1.0\nactions: []\n",
      }),
    );
    chmodSync(join(root, "real.yaml"), 0o660);
    symlinkSync("real.yaml", join(root, "overlay.yaml"));
    await mend(root);
    expect(readFileSync(join(root, "real.yaml"), "utf8")).toContain("nullable");
    expect(statSync(join(root, "real.yaml")).mode & 0o777).toBe(0o660);
  },
);

describe("an existing overlay", () => {
  const OWN = "{ target: $.info, update: { title: 'Mine' } }";
  test.each([
    [
      "overlay.yaml",
      `# Mine\noverlay: 1.1.0\nactions:\n    # Why\n    - ${OWN}   # Kept\n\n# End\nx-last: 1`,
    ],
    ["overlay.yaml", `\ufeffoverlay: 1.1.0\r\nactions:\r\n- ${OWN}`],
    [
      "overlay.yaml",
      "overlay: 1.1.0\nactions:\n  - target: $.info\n    update:\n      title: |\n        Mine\n",
    ],
    ["overlay.yaml", `overlay: 1.1.0\nactions: [${OWN}, ] # Kept\n`],
    ["overlay.yaml", "overlay: 1.1.0\nactions: [] # Kept\nx-last: 1\n"],
    [
      "overlay.json",
      '{\n\t"overlay": "1.1.0",\n\t"actions": [\n\t\t{"target": "$.info", "update": {"title": "Mine"}}\n\t]\n}\n',
    ],
  ])("%s keeps what a person wrote: %j", async (name, before) => {
    const { text, actions, root } = await mend(
      withLog(logOf(NULL_NAME), { [name]: before }),
      undefined,
      name,
    );
    expect(actions.at(-1)).toEqual(NULLABLE);
    let rest = text;
    for (const line of before.replace(" []", "").split(/\r?\n|(?<=\})/)) {
      expect(rest).toContain(line);
      rest = rest.slice(rest.indexOf(line) + line.length);
    }
    expect(/[^\r]\n/.test(text)).toBe(!before.includes("\r"));
    const again = await mend(root, undefined, name);
    expect([again.text, again.stdout]).toEqual([text, `${name}: no change.\n`]);
  });

  test("may be in the config before it exists", async () => {
    const config =
      'export default { apis: [{ input: "openapi.yaml", output: "api", overlays: ["overlay.yaml"] }] };';
    const { stdout } = await mend(
      withLog(logOf(NULL_NAME), { "wireproof.config.mjs": config }),
    );
    expect(stdout).toContain("1 change. Review it and generate again.");
  });

  test("must be the last that is applied", async () => {
    const args = [
      "drift.jsonl",
      "--overlay",
      "overlay.yaml",
      "--overlay",
      "last.yaml",
    ];
    const { status, stderr } = await mend(withLog(logOf(NULL_NAME)), args);
    expect([status, stderr]).toEqual([
      2,
      expect.stringContaining("Mend into the last one"),
    ]);
  });

  test("is left alone if it is no overlay", async () => {
    const { status, stderr, root } = await mend(
      withLog(logOf(NULL_NAME), { "overlay.yaml": "notes: mine\n" }),
    );
    expect([status, readFileSync(join(root, "overlay.yaml"), "utf8")]).toEqual([
      1,
      "notes: mine\n",
    ]);
    expect(stderr).toContain("not an OpenAPI Overlay");
  });
});

test.each([
  [
    `${logOf(NULL_NAME)}\n{"operation": "hunter2`,
    "drift.jsonl:3: This line is no drift report: it is not one whole JSON value.",
  ],
  [
    logOf({ ...NULL_NAME, status: "200" }),
    "drift.jsonl:1: This line is no drift report: its `status`",
  ],
  [
    logOf(reportOf([{ keyword: "type" }])),
    "drift.jsonl:1: This line is no drift report: the `received` of an issue",
  ],
  [
    Buffer.from(`\ufeff${logOf(NULL_NAME)}`, "utf16le"),
    "drift.jsonl is not UTF-8",
  ],
  [
    JSON.stringify([NULL_NAME]),
    "drift.jsonl:1: This line is no drift report: it opens a list.",
  ],
  [Buffer.alloc(17 * 2 ** 20, "x"), "it is longer than 16 MiB"],
])(
  "a bad log is an error, and nothing is written (%#)",
  async (log, message) => {
    const { status, stderr, root } = await mend(withLog(log));
    expect([status, existsSync(join(root, "overlay.yaml"))]).toEqual([
      2,
      false,
    ]);
    expect(stderr).toContain(message);
    expect(stderr).not.toContain("hunter2");
  },
);

describe("recorded traffic", () => {
  function entry(
    body,
    {
      url = "https://pets.example/v1/pets/7?key=opensesame",
      status = 200,
      type = "application/json",
    } = {},
  ) {
    const text = Buffer.from(
      typeof body === "string" ? body : JSON.stringify(body),
    ).toString("base64");
    return {
      request: {
        method: "GET",
        url,
        headers: [{ name: "Authorization", value: "Bearer swordfish" }],
      },
      response: {
        status,
        headers: [],
        content: {
          mimeType: `${type}; charset=utf-8`,
          encoding: "base64",
          text,
        },
      },
    };
  }
  const har = (...entries) => ({
    ...FILES,
    "session.har": { log: { version: "1.2", entries } },
  });

  test("is matched to operations, and other sites and undeclared failures are left out", async () => {
    const { actions } = await mend(
      har(
        entry({ name: null, mood: "past_due" }),
        entry({ mood: 1 }, { url: "https://ads.example/pets/7" }),
        entry({}, { url: "https://pets.example/app.js" }),
        entry("<p>Down</p>", { status: 502, type: "text/html" }),
      ),
      ["session.har"],
    );
    expect(actions).toEqual([
      NULLABLE,
      {
        ...NULLABLE,
        target:
          "$[?@.mood.type == 'string' && !@.mood.enum[?@ == 'past_due']].mood.enum",
        update: ["past_due"],
      },
    ]);
  });

  test("counts the entries that it skips, and none of them loosens the spec", async () => {
    const page = "<!DOCTYPE html><title>Sign in</title>";
    const { actions, stdout } = await mend(
      har(
        entry({ name: null, mood: "calm" }),
        entry({}, { url: "" }),
        entry(page, { type: "text/html" }),
        entry(page, { status: 203, type: "text/plain" }),
        { ...entry("", { type: "image/png" }), _resourceType: "image" },
        entry({}, { status: 302 }),
        entry({}, { url: "http://localhost:3000/pets/7" }),
      ),
      ["session.har"],
    );
    expect(actions).toEqual([NULLABLE]);
    expect(stdout.match(/(?<=session.har: skipped ).*/g)).toEqual([
      "1 entry with no method, URL or status.",
      "2 entries with an HTML page.",
      "1 entry of no operation.",
      "1 entry with a redirect or no answer.",
      "1 entry of another host.",
    ]);
  });

  test.each(["staging.example", "https://Staging.example/v1"])(
    "of a host that the spec lacks counts with --host %s",
    async (host) => {
      const { actions } = await mend(
        har(
          entry(
            { name: null, mood: "calm" },
            { url: "https://staging.example/v1/pets/7" },
          ),
          entry({}),
        ),
        ["session.har", "--host", host],
      );
      expect(actions).toEqual([NULLABLE]);
    },
  );

  test("gives no secret or personal value to the overlay or the terminal", async () => {
    const secrets = [
      "swordfish",
      "opensesame",
      "ann@mail.example",
      "Ann Lee",
      "sk_live_4eC39HqLyjWD",
      4915112345678,
    ];
    const entries = secrets.map((secret) =>
      entry({ name: "Rex", mood: secret, [secret]: secret }),
    );
    const { text, stdout, root } = await mend(har(...entries), ["session.har"]);
    for (const secret of secrets) expect(text + stdout).not.toContain(secret);
    expect((await mend(root, ["session.har"])).stdout).toBe(
      "overlay.yaml: no change.\n",
    );
  });

  test("gives no plain word that any entry has as a credential or a person's name", async () => {
    const words = ["tulip", "daisy", "Annika", "berger"];
    const login = entry(
      { access_token: "daisy", user: { name: "Annika Berger" } },
      { url: "https://login.example/session" },
    );
    login.request.postData = {
      mimeType: "application/x-www-form-urlencoded",
      text: "password=tulip",
    };
    const entries = [...words, "wild"].map((word) =>
      entry({ name: "Rex", mood: word, [word]: 1 }),
    );
    const { text, stdout } = await mend(har(...entries, login), [
      "session.har",
    ]);
    for (const word of words) expect(text + stdout).not.toContain(word);
    expect(stdout).toContain("may have the property wild");
  });

  test("moves a bound, and rounds a number that may be private", async () => {
    const number = { type: "number", minimum: 1, maximum: 10 };
    const name = { type: "string", maxLength: 2 };
    const spec = specOf(object({ age: number, pay: number, name }));
    const entries = [
      { age: 14, pay: 48213, name: "Rex" },
      { age: 12, pay: 0.25, name: "Bello" },
    ].map((body) => entry(body, { url: "http://localhost/pet" }));
    const { actions, root, text } = await mend(
      { ...har(...entries), "openapi.yaml": spec },
      ["session.har"],
    );
    expect(actions.map(({ update }) => update)).toEqual([
      { maximum: 14 },
      { minimum: 0, maximum: 100000 },
      { maxLength: 5 },
    ]);
    expect((await mend(root, ["session.har"])).text).toBe(text);
  });

  test("of a stream is read item by item", async () => {
    const spec = specOf({}, {}, "3.2.0");
    spec.paths["/pet"].get.responses[200].content = {
      "text/event-stream": { schema: object({ n: { type: "integer" } }) },
    };
    const root = workspace(
      har(
        entry('data: {"n":1}\n\ndata: {}\n\ndata: {}\n\n', {
          url: "http://localhost/pet",
          type: "text/event-stream",
        }),
      ),
    );
    writeFiles(root, { "openapi.yaml": spec });
    expect((await mend(root, ["session.har"])).stdout).toContain(
      "GET /pet 200.n may be missing (seen 2 times)",
    );
  });

  test.each([
    [
      JSON.stringify(har(entry({}))["session.har"]).slice(0, -9),
      "ends too early",
    ],
    ["<html>", "not valid JSON"],
    [{ log: { entries: [{}] } }, "1 with no method, URL or status"],
    [
      { log: { entries: [entry({}, { url: "https://ads.example/pets/7" })] } },
      "has calls to ads.example, and none is known to be the API's",
    ],
    [
      { log: { entries: [entry({}, { url: "https://pets.example/" })] } },
      "holds no call of an operation",
    ],
  ])("that cannot be used is an error (%#)", async (content, message) => {
    const { status, stderr } = await mend(
      { ...FILES, "session.har": content },
      ["session.har"],
    );
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});
