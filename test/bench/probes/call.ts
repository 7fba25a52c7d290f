// Prints the seconds that a validated call and a bare one take, one at a time.
import assert from "node:assert/strict";
import { median } from "../support/median.ts";
import { bareCall, serverId, validatedCall } from "./client.ts";
import { secondsOf } from "./timing.ts";

const WARM_UP = 20;
const BATCHES = 30;
/** Enough for a batch to pay for its own garbage. */
const CALLS = 50;

async function batch(call: typeof bareCall): Promise<number> {
  const seconds = await secondsOf(async () => {
    for (let index = 0; index < CALLS; index++) await call(serverId);
  });
  return seconds / CALLS;
}

assert.deepEqual(await validatedCall(serverId), await bareCall(serverId));
const validated: number[] = [];
const bare: number[] = [];
for (let index = 0; index < WARM_UP + BATCHES; index++) {
  validated.push(await batch(validatedCall));
  bare.push(await batch(bareCall));
}
console.log(
  JSON.stringify({
    validated: median(validated.slice(WARM_UP)),
    bare: median(bare.slice(WARM_UP)),
  }),
);
