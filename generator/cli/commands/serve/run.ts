import { statSync } from "node:fs";
import { createServer } from "node:http";
import { resolve } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { createJiti } from "jiti";
import { ConfigError } from "../../../project/config/config-error.js";
import { messageOf } from "../../../project/write/output-error.js";
import { printable } from "../../../support/diagnostics/printable.js";
import { shown } from "../../../support/paths.js";
import { print } from "../../terminal/terminal.js";
import { UsageError } from "../../terminal/usage-error.js";
import { listen } from "../listening.js";

interface App {
  fetch(request: Request): unknown;
}

async function loadApp(path: string): Promise<App> {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile())
    throw new UsageError(`There is no file ${shown(path)}.`);
  const { default: app } = await createJiti(path, { interopDefault: false })
    .import<{ default?: Partial<App> }>(path)
    .catch((cause: unknown) => {
      throw new ConfigError(
        `Could not load ${shown(path)}: ${messageOf(cause)}`,
      );
    });
  if (typeof app?.fetch === "function") return app as App;
  throw new UsageError(
    `${shown(path)} must have \`export default { fetch: handler }\`.`,
  );
}

export async function run(file: string, port: number): Promise<void> {
  const path = resolve(file);
  const app = await loadApp(path);
  const server = createServer(
    getRequestListener((request) => app.fetch(request)),
  );
  const url = await listen(server, port);
  print(process.stdout, `Serving ${printable(shown(path))} at ${url}`);
}
