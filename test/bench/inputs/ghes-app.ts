// A program that calls 12 operations of GitHub Enterprise Server, through a client in `src/api`.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const SOURCES = {
  "client.ts": `import { createClient } from "./api/index.js";
export const client = createClient({ baseUrl: "https://git.example/api/v3" });
export const path = { owner: "acme", repo: "shop" };
`,
  "issues.ts": `import { issuesCreate, issuesCreateComment, issuesListForRepoItems, issuesUpdate, type Issue } from "./api/index.js";
import { client, path } from "./client.js";

const isStale = ({ updated_at, comments }: Issue) => comments === 0 && updated_at < "2020";

export async function closeStale() {
  for await (const issue of issuesListForRepoItems(client, { path, query: { state: "open", per_page: 100 } })) {
    if (!isStale(issue) || issue.author_association.startsWith("OWN")) continue;
    const where = { ...path, issue_number: issue.number };
    await issuesCreateComment(client, { path: where, body: { body: "Closing, " + issue.user?.login } });
    await issuesUpdate(client, { path: where, body: { state: "closed", state_reason: "not_planned" } });
  }
}

export async function report(title: string) {
  const result = await issuesCreate(client, { path, body: { title, labels: ["bug"] } }).result();
  if (result.ok) return result.data.html_url;
  if (result.error.kind === "api" && result.error.status === 422) return result.error.body.message;
  throw result.error;
}
`,
  "pulls.ts": `import * as github from "./api/index.js";
import { client, path } from "./client.js";

export async function mergeReady() {
  const pulls = await github.pullsList(client, { path, query: { state: "open" } });
  for (const { number, draft, labels, head } of pulls) {
    if (draft || !labels.some((label) => label.description.includes("ready"))) continue;
    const where = { ...path, pull_number: number };
    const pull = await github.pullsGet(client, { path: where });
    const { check_runs } = await github.checksListForRef(client, { path: { ...path, ref: head.sha } });
    const isGreen = check_runs.every((run) => run.conclusion === "success" && run.app?.owner?.id.toFixed());
    if (isGreen && pull.mergeable && pull.head.user.login !== pull.base.repo.owner.login)
      await github.pullsMerge(client, { path: where, body: { merge_method: "squash" } });
  }
}
`,
  "summary.ts": `import { reposGet, reposListCommits, reposListReleases, usersGetAuthenticated } from "./api/index.js";
import { client, path } from "./client.js";

export async function summary() {
  const [repository, releases, commits, me] = await Promise.all([
    reposGet(client, { path }),
    reposListReleases(client, { path, query: { per_page: 5 } }),
    reposListCommits(client, { path }),
    usersGetAuthenticated(client),
  ]);
  return {
    name: repository.full_name,
    stars: repository.stargazers_count,
    downloads: repository.has_downloads,
    latest: releases.map(({ tag_name }) => tag_name),
    authors: commits.map((commit) => commit.author?.login.toLowerCase()),
    reader: me.login,
  };
}
`,
};

const TSCONFIG = {
  compilerOptions: {
    target: "es2022",
    module: "nodenext",
    types: [],
    strict: true,
    noEmit: true,
    skipLibCheck: true,
  },
  include: ["src"],
};

/** Makes a folder a repository that holds the program, with `spec` as its `spec.json`. */
export function writeGhesApp(
  folder: string,
  spec: string,
  options: object = {},
): void {
  const config = {
    apis: [
      { input: "spec.json", output: "src/api", formatter: "none", ...options },
    ],
  };
  mkdirSync(join(folder, "src"));
  for (const [name, text] of Object.entries(SOURCES))
    writeFileSync(join(folder, "src", name), text);
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(TSCONFIG));
  writeFileSync(
    join(folder, "wireproof.config.ts"),
    `export default ${JSON.stringify(config)};`,
  );
  copyFileSync(spec, join(folder, "spec.json"));
  const author = [
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.com",
    "-c",
    "commit.gpgsign=false",
  ];
  for (const args of [
    ["init"],
    ["add", "spec.json", "wireproof.config.ts"],
    ["commit", "--message=First"],
  ])
    execFileSync("git", [...author, ...args], { cwd: folder, stdio: "ignore" });
}
