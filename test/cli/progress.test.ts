import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { Progress } from "../../generator/cli/terminal/progress.js";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** What is written over a run with one step a second. */
function written(isTTY, seconds) {
  let text = "";
  const write = (part) => (text += part);
  const clearLine = () => write("<clear>");
  const progress = new Progress({ isTTY, write, clearLine, cursorTo() {} });
  for (let second = 0; second <= seconds; second++) {
    progress.update(`step ${second}`);
    vi.advanceTimersByTime(1000);
  }
  progress.clear();
  return text;
}

it("is silent on a short run", () => {
  expect(written(true, 1) + written(false, 9)).toBe("");
});

it("keeps to one line of a terminal, and clears it", () => {
  expect(written(true, 3)).toBe("step 2<clear>step 3<clear>");
});

it("adds a line to a log now and then", () => {
  expect(written(false, 16)).toBe("step 10\nstep 15\n");
});
