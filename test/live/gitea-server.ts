import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { vi } from "vitest";
import { freePort } from "./free-port.js";

const GITEA = process.env.GITEA_BIN ?? "gitea";
const NOBODY = 65534;

function settings(root, port) {
  return `
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
PATH = ${root}/gitea.db
[security]
INSTALL_LOCK = true
DISABLE_WEBHOOKS = true
[cron]
ENABLED = false
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[log]
LEVEL = Error
`;
}

/** Starts an empty Gitea with one user, unprivileged and offline. */
export async function startGitea() {
  const isRoot = process.getuid?.() === 0;
  // Root's own temporary folder may be closed to other users.
  const root = mkdtempSync(
    join(isRoot ? "/tmp" : tmpdir(), "wireproof-gitea-"),
  );
  const port = await freePort();
  const config = join(root, "app.ini");
  writeFileSync(config, settings(root, port));

  if (isRoot)
    for (const path of [root, config]) chownSync(path, NOBODY, NOBODY);
  const options = {
    cwd: root,
    env: { HOME: root, PATH: process.env.PATH + delimiter + dirname(GITEA) },
    ...(isRoot && { uid: NOBODY, gid: NOBODY }),
  };
  const args = (line) => [...line.split(" "), "-w", root, "-c", config];
  const user = { username: "tester", password: randomUUID() };
  execFileSync(GITEA, args("migrate"), options);
  execFileSync(
    GITEA,
    args(
      `admin user create --username ${user.username} --password ${user.password} --email tester@example.com --must-change-password=false`,
    ),
    options,
  );

  const child = spawn(GITEA, args("web"), { ...options, stdio: "inherit" });
  const closed = once(child, "close");
  async function stop() {
    child.kill("SIGKILL");
    await closed;
    rmSync(root, { recursive: true, force: true });
  }
  const url = `http://127.0.0.1:${port}`;
  const download = async () => (await fetch(`${url}/swagger.v1.json`)).text();
  try {
    return { url, user, stop, spec: await vi.waitFor(download, 120_000) };
  } catch (error) {
    await stop();
    throw error;
  }
}
