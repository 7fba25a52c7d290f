import { median } from "../support/median.ts";

const BATCH_MS = 50;
const BATCHES = 15;
/** The batches in which the engine is still optimising. */
const WARM_UP = 5;

/** Calls `action` for a batch's length. The clock is read seldom, so that it adds nothing. */
function batchSeconds(action: () => void): number {
  const start = performance.now();
  let calls = 0;
  while (performance.now() - start < BATCH_MS) {
    for (const end = calls + 16; calls < end; calls++) action();
  }
  return (performance.now() - start) / 1000 / calls;
}

/** The median time of one call, once warm. */
export function secondsPerCall(action: () => void): number {
  const batches = Array.from({ length: WARM_UP + BATCHES }, () =>
    batchSeconds(action),
  );
  return median(batches.slice(WARM_UP));
}

export async function secondsOf(
  action: () => Promise<unknown>,
): Promise<number> {
  const start = performance.now();
  await action();
  return (performance.now() - start) / 1000;
}

/** The median time of one call of each action, once warm. Their batches take turns, so that noise hits all alike. */
export async function secondsInTurn(
  actions: readonly (() => unknown)[],
): Promise<number[]> {
  const batches = actions.map((): number[] => []);
  for (let round = 0; round < 2 * (WARM_UP + BATCHES); round++) {
    for (const [index, action] of actions.entries()) {
      const start = performance.now();
      let calls = 0;
      for (; performance.now() - start < BATCH_MS; calls++) await action();
      batches[index]!.push((performance.now() - start) / 1000 / calls);
    }
  }
  return batches.map((seconds) => median(seconds.slice(2 * WARM_UP)));
}
