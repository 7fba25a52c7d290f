// Prints the seconds that routing takes among 10 of GitHub's operations and among all, for the URLs of those 10.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { secondsInTurn } from "./timing.ts";

const [module, spec] = process.argv.slice(2);
const { Router, bestMatches } = await import(module!);

const all = Object.entries(
  JSON.parse(readFileSync(spec!, "utf8")).paths,
).flatMap(([path, item]) =>
  Object.keys(item as object).map((method) => ({
    method: method.toUpperCase(),
    path,
  })),
);
const few = all.filter((_, index) => index % Math.ceil(all.length / 10) === 0);
const requests = few.map((route) => ({
  route,
  path: route.path.replace(/\{.*?\}/g, "42"),
}));

const actions = [few, all].map((routes) => {
  const router = new Router();
  for (const route of routes) router.add(route);
  return () => {
    for (const { route, path } of requests) {
      assert.equal(
        bestMatches(router.find(path, "", route.method), route.method)[0].route,
        route,
      );
    }
  };
});
const seconds = await secondsInTurn(actions);
console.log(
  JSON.stringify({
    count: all.length,
    seconds: seconds.map((total) => total / few.length),
  }),
);
