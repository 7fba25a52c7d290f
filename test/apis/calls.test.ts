import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { parse } from "yaml";
import * as elevenlabs from "../../generated/elevenlabs/index.js";
import * as runtype from "../../generated/runtype/index.js";
import answers from "../fixtures/answers.json";
import { REPOSITORY } from "../support/command.js";

let answer, received;
const server = createServer((request, response) => {
  received = request;
  response.writeHead(answer.status, { "content-type": answer.type });
  response.end(answer.text);
}).listen(0, "127.0.0.1");
await once(server, "listening");
afterAll(() => server.close());

const APIS = [
  {
    name: "elevenlabs",
    api: elevenlabs,
    auth: { apiKey: "secret" },
    call: (client) =>
      elevenlabs.listMcpServerTools(client, {
        path: { mcp_server_id: "m/1" },
        query: { environment: "staging" },
      }),
    url: "/v1/convai/mcp-servers/m%2F1/tools?environment=staging",
    headers: { "xi-api-key": "secret" },
    servers: {
      production: "https://api.elevenlabs.io",
      productionUs: "https://api.us.elevenlabs.io",
      productionEu: "https://api.eu.residency.elevenlabs.io",
      productionIndia: "https://api.in.residency.elevenlabs.io",
      productionSingapore: "https://api.sg.residency.elevenlabs.io",
    },
    breaches: [
      [["success"], undefined],
      [["tools"], null],
      [["tools", 1, "name"], 7],
      [["tools", 0, "inputSchema"], []],
      [["tools", 0, "icons", 0, "theme"], "sepia"],
      [["tools", 0, "annotations", "readOnlyHint"], "yes"],
      [["tool_approval_statuses", 0, "state"], "approved"],
    ],
  },
  {
    name: "runtype",
    api: runtype,
    auth: { bearerAuth: "secret" },
    call: (client) =>
      runtype.listDiscoveredTools(client, {
        path: { productId: "p 1", surfaceId: "s1" },
      }),
    url: "/v1/products/p%201/surfaces/s1/discovered-tools",
    headers: { authorization: "Bearer secret" },
    servers: {
      production: "https://api.runtype.com",
      staging: "https://api.runtype-staging.com",
    },
    breaches: [
      [["windowDays"], "7"],
      [["origins", 0, "requestOrigin"], null],
      [["origins", 0, "tools", 1, "description"], undefined],
      [["origins", 0, "tools", 0, "status"], "rejected"],
    ],
  },
];

describe.each(APIS)("$name", ({ name, api, auth, call, ...expected }) => {
  const spec = parse(
    readFileSync(join(REPOSITORY, `specs/${name}.yaml`), "utf8"),
  );
  const { responses } = Object.values(spec.paths)[0].get;
  const failures = Object.keys(responses).slice(1).map(Number);
  const baseUrl = `http://127.0.0.1:${server.address().port}`;

  function answered(status, body, type = "application/json") {
    const text = typeof body === "string" ? body : JSON.stringify(body);
    answer = { status, text, type };
    return call(api.createClient({ baseUrl, auth, retries: 0 }));
  }

  it("sends the request, and gives the body as it came", async () => {
    const { example } = responses[200].content["application/json"];
    for (const body of [example, answers[name][200]]) {
      expect(await answered(200, body)).toEqual(body);
    }
    const { url, headers } = expected;
    expect(received).toMatchObject({ method: "GET", url, headers });
  });

  it.each(failures)("gives the declared body of a %i", async (status) => {
    const body = answers[name][status];
    const error = await answered(status, body).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(api.CallError);
    expect(error).toMatchObject({ kind: "api", status, body });
  });

  it.each(failures)(
    "keeps the kind of a %i whose body is wrong, and vouches for no part that is",
    async (status) => {
      const text = '{"detail":1,"error":1}';
      const { error } = await answered(status, text).result();
      expect([error.kind, error.status]).toEqual(["api", status]);
      expect(() => [error.body.detail, error.body.error]).toThrow("Expected");
    },
  );

  it.each(expected.breaches)("defers %j as %j", async (path, value) => {
    const body = structuredClone(answers[name][200]);
    path.slice(0, -1).reduce((part, key) => part[key], body)[path.at(-1)] =
      value;
    const data = await answered(200, body);
    expect(api.driftOf(data)).toMatchObject([{ path }]);
  });

  it.each([
    [200, "invalid-response"],
    [502, "http"],
  ])("takes an HTML %i for %s", async (status, kind) => {
    const { error } = await answered(status, "<p>Hi", "text/html").result();
    expect(error).toMatchObject({ kind, status, text: "<p>Hi" });
  });

  it("knows the vendor's servers, the first by default", async () => {
    const { servers } = expected;
    const cases = [[undefined, servers.production], ...Object.entries(servers)];
    for (const [server, origin] of cases) {
      let url;
      const fetch = async (input) => {
        url = input.url ?? String(input);
        return Response.json(answers[name][200]);
      };
      await call(api.createClient({ server, auth, fetch }));
      expect(url).toBe(origin + expected.url);
    }
  });
});
