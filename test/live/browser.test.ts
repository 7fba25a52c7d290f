import { join } from "node:path";
import { json } from "node:stream/consumers";
import { buildSync } from "esbuild";
import { expect, it, onTestFinished } from "vitest";
import { start } from "../support/command.js";
import { OUTCOMES, tourProject, tourServer } from "./tour.js";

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

const MAIN = `
import { tour } from "./tour.ts";

let canEvaluate = true;
try {
  new Function("");
} catch {
  canEvaluate = false;
}
const outcomes = await tour(location.origin).catch((error) => error.stack);
await fetch("/report", { method: "POST", body: JSON.stringify({ canEvaluate, outcomes }) });
`;

it("runs a bundled client in Chromium, under a policy without unsafe-eval", async () => {
  const root = await tourProject({ "main.ts": MAIN });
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

  const profile = `--user-data-dir=${join(root, "profile")}`;
  const browser = start(root, [...CHROMIUM, profile, url]);
  onTestFinished(async () => {
    browser.child.kill();
    await browser.closed;
  });
  const ended = browser.closed.then(() => `Chromium ended: ${browser.stderr}`);
  expect(await Promise.race([reported, ended])).toEqual({
    canEvaluate: false,
    outcomes: OUTCOMES,
  });
});
