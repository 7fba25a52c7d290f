// Prints the seconds that one call takes in each of two clients, the first of which has camelCase names.
import assert from "node:assert/strict";
import { median } from "../support/median.ts";
import { secondsOf } from "./timing.ts";

const WARM_UP = 10;
const BATCHES = 30;
const CALLS = 30;

const [baseUrl, ...modules] = process.argv.slice(2);
const calls = await Promise.all(
  modules.map(async (module) => {
    const { createClient, issuesListForRepo } = await import(module);
    const client = createClient({ baseUrl, drift: "reject" });
    return () => issuesListForRepo(client, { path: { owner: "a", repo: "0" } });
  }),
);

const [[renamed], [plain]] = [await calls[0]!(), await calls[1]!()];
assert.equal(renamed.user.avatarUrl, plain.user.avatar_url);
const times: number[][] = calls.map(() => []);
for (let batch = 0; batch < WARM_UP + BATCHES; batch++) {
  for (const [index, call] of calls.entries()) {
    const seconds = await secondsOf(async () => {
      for (let count = 0; count < CALLS; count++) await call();
    });
    times[index]!.push(seconds / CALLS);
  }
}
console.log(JSON.stringify(times.map((all) => median(all.slice(WARM_UP)))));
