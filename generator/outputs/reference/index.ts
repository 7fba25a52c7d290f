import {
  codeBlock,
  codeSpan,
  groupBy,
  Module,
  prose,
  type Api,
  type OperationPlan,
  type Output,
} from "../../kit/index.js";
import { operationBlocks } from "./operation.js";
import { lead, schemeItem, serverItem } from "./list-items.js";

/** Not `README.md`, which a project may keep beside its client. */
const FRONT_PAGE = "REFERENCE.md";

/** An API with more operations gets a page for each tag. */
const MOST_ON_ONE_PAGE = 20;

const FAILURES =
  'A call rejects with a `CallError`, and `.result()` gives it as a value. Each error listed here has the `kind` `"api"` and a typed `body`. The other kinds are `"http"`, `"invalid-request"`, `"invalid-response"`, `"network"` and `"timeout"`.';

function pageOf(blocks: readonly string[]): string {
  return `${blocks.filter((block) => block !== "").join("\n\n")}\n`;
}

function introduction({
  title,
  description,
  servers,
  securitySchemes,
}: Api): string[] {
  return [
    `# ${prose(title) || "API"}`,
    lead(description),
    "## Servers",
    servers.length > 0
      ? "Choose one with `createClient({ server })`, or give a `baseUrl`. The first is the default."
      : "The spec names none. Give `createClient` a `baseUrl`.",
    servers.map(serverItem).join("\n"),
    "## Authentication",
    securitySchemes.length > 0
      ? "Give `createClient({ auth })` each credential, or a function that returns it, under its scheme's name."
      : "The spec names none.",
    securitySchemes.map(schemeItem).join("\n"),
    "## Operations",
    FAILURES,
  ];
}

/** A line for each, so that their names can be found. In a code block, since Prettier is slow on a long list. */
function omittedBlocks(omitted: readonly OperationPlan[]): string[] {
  if (omitted.length === 0) return [];
  const lines = omitted.map(({ names, method, path, summary }) =>
    `${names.call}: ${method} ${path}${summary ? ` - ${summary}` : ""}`
      .replace(/\s+/g, " ")
      .trimEnd(),
  );
  return [
    "## Other operations",
    "Import one and generate again, and the client has it.",
    codeBlock("text", lines.join("\n")),
  ];
}

/** The client's manual: the front page, and for a large API the pages in `reference/`. */
export const output: Output = {
  emit(plan, kit) {
    const opening = introduction(plan.api);
    const ending = omittedBlocks(plan.omitted);
    if (plan.operations.length <= MOST_ON_ONE_PAGE) {
      // It is asked only how its examples import the client.
      const page = new Module(FRONT_PAGE, plan);
      const blocks = plan.operations.flatMap((one) =>
        operationBlocks(one, "###", page),
      );
      kit.text(FRONT_PAGE, pageOf([...opening, ...blocks, ...ending]));
      return;
    }
    const byTag = groupBy(plan.operations, ({ tagFile }) => tagFile);
    const links = [...byTag.keys()].map(
      (file) => `- [${codeSpan(file)}](reference/${file}.md)`,
    );
    kit.text(FRONT_PAGE, pageOf([...opening, links.join("\n"), ...ending]));
    for (const [file, operations] of byTag) {
      kit.excerpt(`reference/${file}.md`, operations, (page) =>
        pageOf([
          `# ${codeSpan(file)}`,
          `Servers, authentication and errors are on the [front page](../${FRONT_PAGE}).`,
          ...operations.flatMap((one) => operationBlocks(one, "##", page)),
        ]),
      );
    }
  },
};
