import { readFileSync } from "node:fs";
import { join } from "node:path";
import { timeNode, type Cost } from "../support/process.js";
import type { Row } from "../support/round.js";
import { newProject, ROOT, write } from "../support/workspace.js";
import { growth } from "./growth.js";

/** One in English and one translated, which is read by what its sections hold. */
const PAGES = ["create-parcel", "list-scans"].map((name) =>
  readFileSync(join(ROOT, `test/import/pages/${name}.txt`), "utf8"),
);

async function importOneFile(count: number): Promise<Cost> {
  const pages = Array.from({ length: count }, (_, index) =>
    PAGES[index % PAGES.length]!.replace(
      /^(?:GET|POST) https:\S+/m,
      `$&/page${index}`,
    ),
  );
  const project = newProject();
  const file = write(project, "llms-full.txt", pages.join("\n"));
  const cost = await timeNode(
    [join(ROOT, "dist/cli/main.js"), "import", file, "--out", "spec.yaml"],
    project,
  );
  if (!cost.output.includes(`${count} operations`))
    throw new Error("A page was not imported.");
  return cost;
}

export const importScale: Row = {
  name: "import-scale",
  runs: 1,
  measure: async () =>
    growth(
      "file of pages",
      "s",
      await importOneFile(200),
      await importOneFile(2000),
    ),
};
