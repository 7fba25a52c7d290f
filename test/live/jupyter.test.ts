import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { logOf, mend } from "../mend/support.js";
import { clientFor } from "../support/client.js";
import { typeErrors } from "../support/project.js";
import { verify } from "../verify/support.js";
import { startJupyter } from "./jupyter-server.js";

let jupyter;
beforeAll(async () => {
  jupyter = await startJupyter();
});
afterAll(() => jupyter?.stop());

/** Reads, writes and deletes files. It leaves the server as it found it. */
async function tour(api, drift) {
  const reports = [];
  const { baseUrl, headers } = jupyter;
  const client = api.createClient({
    baseUrl,
    headers,
    drift,
    onDrift: (report) => reports.push(report),
  });
  const at = (path, more = {}) => ({ path: { path }, ...more });
  const calls = {
    version: () => api.getApi(client),
    status: () => api.getApiStatus(client),
    me: () => api.getApiMe(client),
    sessions: () => api.getApiSessions(client),
    folder: () => api.getApiContentsByPath(client, at("notes")),
    file: () => api.getApiContentsByPath(client, at("notes/todo.txt")),
    save: () =>
      api.putApiContentsByPath(
        client,
        at("new.txt", {
          body: { type: "file", format: "text", content: "Hi" },
        }),
      ),
    checkpoint: () =>
      api.postApiContentsByPathCheckpoints(client, at("new.txt")),
    rename: () =>
      api.patchApiContentsByPath(
        client,
        at("new.txt", { body: { path: "old.txt" } }),
      ),
    remove: () => api.deleteApiContentsByPath(client, at("old.txt")),
    configure: () =>
      api.patchApiConfigBySectionName(client, {
        path: { section_name: "tour" },
        body: { on: true },
      }),
  };
  const data = {};
  const failed = [];
  for (const [name, call] of Object.entries(calls)) {
    const result = await call().result();
    if (result.ok) data[name] = result.data;
    else failed.push(`${name}: ${result.error.kind}`);
  }
  return { data, failed, reports };
}

it("survives Jupyter's drift, reports it, and is clean once the spec is mended", async () => {
  const { api, root } = await clientFor(jupyter.spec);
  expect((await tour(api, "reject")).failed).toContain(
    "folder: invalid-response",
  );

  const deferred = await tour(api, "defer");
  expect(deferred.failed).toEqual([]);
  expect(deferred.data.file.content).toBe("Mend the spec\n");
  const log = logOf(...deferred.reports);
  expect(log).not.toMatch(new RegExp(`${jupyter.token}|todo`));

  const mended = await mend({
    "openapi.yaml": readFileSync(join(root, "openapi.yaml")),
    "drift.jsonl": log,
  });
  expect(mended.stdout).toContain("Contents.mimetype may be null");
  expect(mended.stdout).not.toContain("Not mended");

  const regenerated = await clientFor(jupyter.spec, {
    overlays: [join(mended.root, "overlay.yaml")],
  });
  const clean = await tour(regenerated.api, "reject");
  expect(clean).toMatchObject({ failed: [], reports: [] });
  expect(clean.data.folder.content.map(({ name }) => name)).toEqual([
    "todo.txt",
  ]);
  expect(typeErrors(regenerated.root)).toEqual([]);
});

it("verifies Jupyter by reading only, and finds only a redirect once the spec is mended", async () => {
  const { baseUrl, token, spec } = jupyter;
  const run = (...flags) =>
    verify(
      spec,
      baseUrl,
      ["--header-env", "Authorization=LOGIN", "--format", "json", ...flags],
      { LOGIN: `token ${token}` },
    );
  const first = await run("--out", "drift.jsonl");
  expect(first.findings).toContainEqual(
    expect.objectContaining({ kind: "body" }),
  );
  const log = readFileSync(join(first.root, "drift.jsonl"), "utf8");
  expect(first.stdout + log).not.toMatch(new RegExp(`${token}|todo`));

  const mended = await mend(first.root);
  const again = await run("--overlay", join(mended.root, "overlay.yaml"));
  // `/api/` redirects to `/api`, and `mend` declares no HTML page.
  expect(again.findings).toMatchObject([
    { kind: "status", route: "GET /api/" },
  ]);
});
