import { once } from "node:events";
import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { onTestFinished } from "vitest";
import { cli } from "../support/command.js";
import { workspace } from "../support/project.js";

export const KEY = "k3y-of-the-t3ster";

/** Serves a handler on loopback for one test, and notes each request as `GET /path`. */
export async function serve(handler) {
  const log = [];
  const listener = getRequestListener(handler, {
    overrideGlobalObjects: false,
  });
  const server = createServer((request, response) => {
    log.push({
      line: `${request.method} ${request.url}`,
      headers: request.headers,
      at: performance.now(),
    });
    listener(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}`, log, close };
}

export async function verify(spec, url, flags = [], env = {}) {
  const root = workspace({ "openapi.yaml": spec });
  const args = [
    "verify",
    "openapi.yaml",
    "--url",
    url,
    "--rate",
    "10000",
    ...flags,
  ];
  const result = await cli(root, args, { KEY, ...env });
  const isJson = flags.includes("json") && result.stdout !== "";
  return { ...result, root, ...(isJson && JSON.parse(result.stdout)) };
}
