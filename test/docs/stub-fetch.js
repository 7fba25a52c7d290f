// Loaded before each example, so that none reaches the hosts that it names.
import { readFileSync } from "node:fs";

const { fetch, Request, Response, URL } = globalThis;

const answers = JSON.parse(
  readFileSync(new URL("../fixtures/answers.json", import.meta.url), "utf8"),
);

globalThis.fetch = async (input, init) => {
  const request = new Request(input, init);
  const { hostname, pathname } = new URL(request.url);
  if (hostname === "127.0.0.1") return fetch(request);

  const api = hostname.split(".").find((label) => label in answers);
  if (!api) throw new Error(`An example may not call ${hostname}.`);
  const status = pathname.includes("/missing/") ? 404 : 200;
  return Response.json(answers[api][status], { status });
};
