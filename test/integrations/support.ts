import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll } from "vitest";
import { linkPackages } from "../support/packages.js";
import { typeErrors, writeFiles } from "../support/project.js";

const servers = [];
afterAll(() => {
  for (const server of servers) server.close().closeAllConnections();
});

/** Serves JSON on loopback. `answer` gets the URL and gives `{ status, headers, body }`, or nothing to stall. */
export async function serve(answer) {
  const server = createServer((request, response) => {
    const reply = answer(new URL(request.url, "http://127.0.0.1"), response);
    if (!reply) return;
    const { status = 200, headers, body } = reply;
    response.writeHead(status, {
      "content-type": "application/json",
      ...headers,
    });
    response.end(JSON.stringify(body));
  });
  servers.push(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

/** The compiler's errors for a client and code that uses it with our installed packages. */
export function errorsWith(root, code) {
  linkPackages(root);
  writeFiles(root, { "consumer.ts": code });
  return typeErrors(root, { noUnusedLocals: false });
}
