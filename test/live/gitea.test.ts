import { join } from "node:path";
import { buildSync } from "esbuild";
import { afterAll, beforeAll, expect, it } from "vitest";
import {
  contentsOf,
  REPOSITORY,
  succeed,
  wireproof,
} from "../support/command.js";
import { clientFor } from "../support/client.js";
import { blocksOf } from "../support/pages.js";
import { NODE_PROJECT, typeErrors, workspace } from "../support/project.js";
import { verify } from "../verify/support.js";
import { startGitea } from "./gitea-server.js";

let gitea;
beforeAll(async () => {
  gitea = await startGitea();
});
afterAll(() => gitea?.stop());

it("creates a repository, pages, uploads, downloads and meets a 404, with the overlay of the docs", async () => {
  const overlay = blocksOf("docs/specs.md").find(
    ({ file }) => file === "specs/gitea.overlay.yaml",
  );
  const root = workspace({
    ...contentsOf(join(REPOSITORY, "test/fixtures/gitea")),
    [overlay.file]: overlay.code,
    "specs/gitea.json": gitea.spec,
  });
  await succeed(root, wireproof("generate"));
  expect(typeErrors(root, NODE_PROJECT)).toEqual([]);

  buildSync({
    entryPoints: [join(root, "main.ts")],
    outfile: join(root, "main.js"),
    bundle: true,
    format: "esm",
  });
  const printed = await succeed(root, [process.execPath, "main.js"], {
    GITEA_URL: gitea.url,
    GITEA_USER: gitea.user.username,
    GITEA_PASSWORD: gitea.user.password,
  });
  expect(printed).toBe("demo\nFive,Four,One,Three,Two\nGrüße\n404 not found\n");
});

it("finds where Gitea departs from its spec, without the overlay", async () => {
  const { api } = await clientFor(gitea.spec);
  const client = api.createClient({
    baseUrl: `${gitea.url}/api/v1`,
    auth: { BasicAuth: gitea.user },
  });
  await api.createCurrentUserRepo(client, { body: { name: "bare" } });
  const path = { owner: gitea.user.username, repo: "bare" };
  const { error } = await api
    .issueCreateIssue(client, { path, body: { title: "One" }, drift: "reject" })
    .result();
  expect(error.kind).toBe("invalid-response");
  expect(error.issues.map((issue) => issue.path)).toContainEqual(["milestone"]);
});

it("verifies Gitea by reading only, with the names that its answers give", async () => {
  const { url, user, spec } = gitea;
  const login = `Basic ${btoa(`${user.username}:${user.password}`)}`;
  await fetch(`${url}/api/v1/user/repos`, {
    method: "POST",
    headers: { authorization: login, "content-type": "application/json" },
    body: JSON.stringify({ name: "zebra", auto_init: true }),
  });
  const flags = ["--header-env", "Authorization=LOGIN", "--format", "json"];
  const { findings, unreached, stdout } = await verify(
    spec,
    `${url}/api/v1`,
    flags,
    { LOGIN: login },
  );
  expect(unreached.map(({ operation }) => operation)).not.toContain(
    "repoListBranches",
  );
  expect(findings).toContainEqual(
    expect.objectContaining({ kind: "no-auth", operation: "getVersion" }),
  );
  expect(findings).toContainEqual(
    expect.objectContaining({ kind: "body", operation: "getUserSettings" }),
  );
  expect(stdout).not.toMatch(/zebra|tester/);
  expect(stdout).not.toContain(login.slice("Basic ".length));
});
