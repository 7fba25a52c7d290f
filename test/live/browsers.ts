import { join } from "node:path";
import { json } from "node:stream/consumers";
import { buildSync } from "esbuild";
import { onTestFinished } from "vitest";
import { start } from "../support/command.js";
import { writeFiles } from "../support/project.js";
import { tourServer } from "./tour.js";

const CHROMIUM = [
  process.env.CHROMIUM_BIN ?? "chromium",
  "--headless",
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  // Chromium will not start as root with its sandbox.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

export function chromium(root, url, ...flags) {
  return [
    ...CHROMIUM,
    ...flags,
    `--user-data-dir=${join(root, "profile")}`,
    url,
  ];
}

/** The test's server is its proxy, so that Firefox reaches no other host. */
export function firefox(root, url) {
  const { hostname, port } = new URL(url);
  const preferences = {
    "network.proxy.type": 1,
    "network.proxy.http": hostname,
    "network.proxy.http_port": Number(port),
    "network.proxy.ssl": hostname,
    "network.proxy.ssl_port": Number(port),
    "network.proxy.failover_direct": false,
    "network.proxy.allow_bypass": false,
    "network.dns.disabled": true,
    "network.connectivity-service.enabled": false,
    "network.captive-portal-service.enabled": false,
  };
  writeFiles(root, {
    "profile/user.js": Object.entries(preferences)
      .map(
        ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
      )
      .join(""),
  });
  const program = process.env.FIREFOX_BIN ?? "firefox-esr";
  return [
    program,
    "--headless",
    "--no-remote",
    "--profile",
    join(root, "profile"),
    url,
  ];
}

/** Runs a project's `main.ts` in a page, and gives what that posts to `/report`. */
export async function reportOf(root, command, routes = {}) {
  const [bundle] = buildSync({
    entryPoints: [join(root, "main.ts")],
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  }).outputFiles;

  let report;
  const reported = new Promise((resolve) => (report = resolve));
  const url = await tourServer({
    ...routes,
    "/": () => [
      200,
      {
        "content-type": "text/html",
        "content-security-policy": "default-src 'self'",
      },
      '<!doctype html><script type="module" src="/main.js"></script>',
    ],
    "/main.js": () => [200, { "content-type": "text/javascript" }, bundle.text],
    "/report": async (request) => {
      report(await json(request));
      return [204];
    },
  });

  const browser = start(root, command(root, url));
  onTestFinished(async () => {
    browser.child.kill();
    await browser.closed;
  });
  const ended = browser.closed.then(
    () => `The browser ended: ${browser.stderr}`,
  );
  return Promise.race([reported, ended]);
}
