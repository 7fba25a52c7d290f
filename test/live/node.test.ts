import { expect, it } from "vitest";
import { succeed } from "../support/command.js";
import { OUTCOMES, tourProject, tourServer } from "./tour.js";

const NODE = process.env.NODE24_BIN ?? "node";

it("runs a client's TypeScript directly in Node 24", async () => {
  const root = await tourProject({
    "main.ts": `import { tour } from "./tour.ts";
      console.log(JSON.stringify(await tour(process.argv[2])));`,
  });
  const version = await succeed(root, [NODE, "-p", "process.versions.node"]);
  expect(parseInt(version), "Set NODE24_BIN").toBeGreaterThanOrEqual(24);

  const printed = await succeed(root, [NODE, "main.ts", await tourServer()]);
  expect(JSON.parse(printed)).toEqual(OUTCOMES);
});
