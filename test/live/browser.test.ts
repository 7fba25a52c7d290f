import { expect, it } from "vitest";
import { chromium, firefox, reportOf } from "./browsers.js";
import { OUTCOMES, tourProject } from "./tour.js";

const main = (pauseMs) => `
import { tour } from "./tour.ts";

let canEvaluate = true;
try {
  new Function("");
} catch {
  canEvaluate = false;
}
const outcomes = await tour(location.origin, ${pauseMs}).catch((error) => error.stack);
await fetch("/report", { method: "POST", body: JSON.stringify({ canEvaluate, outcomes }) });
`;

it.each([
  ["Chromium", chromium, 0],
  ["Firefox", firefox, 100],
])(
  "runs a bundled client in %s, under a policy without unsafe-eval",
  async (_, command, pauseMs) => {
    const root = await tourProject({ "main.ts": main(pauseMs) });
    expect(await reportOf(root, command)).toEqual({
      canEvaluate: false,
      outcomes: OUTCOMES,
    });
  },
);
