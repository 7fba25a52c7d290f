import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { delimiter, dirname, join } from "node:path";
import { vi } from "vitest";
import { workspace } from "../support/project.js";
import { freePort } from "./free-port.js";

const JUPYTER = process.env.JUPYTER_BIN ?? "jupyter-server";

/** Starts Jupyter Server on loopback, with a token of its own, in a folder that holds one file. */
export async function startJupyter() {
  const home = workspace({ "root/notes/todo.txt": "Mend the spec\n" });
  const port = await freePort();
  const token = randomUUID();
  const child = spawn(
    JUPYTER,
    [
      "--allow-root",
      "--ServerApp.ip=127.0.0.1",
      `--ServerApp.port=${port}`,
      "--ServerApp.port_retries=0",
      `--ServerApp.root_dir=${join(home, "root")}`,
      "--ServerApp.terminals_enabled=False",
      "--ServerApp.log_level=CRITICAL",
    ],
    {
      env: {
        HOME: home,
        JUPYTER_TOKEN: token,
        PATH: process.env.PATH + delimiter + dirname(JUPYTER),
      },
      stdio: "inherit",
    },
  );
  await once(child, "spawn");
  const closed = once(child, "close");
  async function stop() {
    child.kill("SIGKILL");
    await closed;
  }
  const baseUrl = `http://127.0.0.1:${port}`;
  const headers = { authorization: `token ${token}` };
  const download = async () =>
    (await fetch(`${baseUrl}/api/spec.yaml`, { headers })).text();
  try {
    return {
      baseUrl,
      headers,
      token,
      stop,
      spec: await vi.waitFor(download, 120_000),
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
