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

/** The median time of one call of each action, once warm. Their batches take turns, so that noise hits all alike. */
export function secondsPerCallInTurn(
  actions: readonly (() => void)[],
): number[] {
  const rounds = Array.from({ length: WARM_UP + BATCHES }, () =>
    actions.map(batchSeconds),
  ).slice(WARM_UP);
  return actions.map((_, index) => median(rounds.map((all) => all[index]!)));
}

export function secondsPerCall(action: () => void): number {
  return secondsPerCallInTurn([action])[0]!;
}

export async function secondsOf(
  action: () => Promise<unknown>,
): Promise<number> {
  const start = performance.now();
  await action();
  return (performance.now() - start) / 1000;
}

/** As `secondsPerCallInTurn`, for actions that are awaited. */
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
