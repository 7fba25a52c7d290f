// Prints the time of a validated call with a large answer, and what the first adds to resident memory.
import { readFileSync } from "node:fs";
import { median } from "../support/median.ts";
import { serverId, validatedCall } from "./client.ts";
import { secondsOf } from "./timing.ts";

/** Not `maxRSS`, which starts at the size of the parent process. */
function highWaterBytes(): number {
  const status = readFileSync("/proc/self/status", "utf8");
  return Number(/VmHWM:\s*(\d+)/.exec(status)![1]) * 1024;
}

for (let index = 0; index < 20; index++) await validatedCall("0");
gc!();
const before = process.memoryUsage.rss();
await validatedCall(serverId);
const peakBytes = highWaterBytes() - before;

const times: number[] = [];
for (let index = 0; index < 3; index++) {
  gc!();
  times.push(await secondsOf(() => validatedCall(serverId)));
}
console.log(JSON.stringify({ seconds: median(times), peakBytes }));
