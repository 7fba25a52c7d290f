import { quote } from "../../../kit/text/literals.js";
import { callExample } from "../../../outputs/reference/example.js";
import { contentsOf } from "../../../plan/outcomes.js";
import type { OperationPlan, Plan } from "../../../plan/plan.js";
import { portable } from "./config.js";

/** What makes a call a poor first one, the worst first. Someone will run it as it is, so it should only read. */
const DRAWBACKS: readonly ((operation: OperationPlan) => boolean)[] = [
  ({ method }) => method === "DELETE",
  ({ method }) => method !== "GET",
  ({ deprecated }) => deprecated,
  ({ successes }) =>
    !contentsOf(successes).some(({ format }) => format === "json"),
  ({ needsOptions }) => needsOptions,
];

function byFitness(a: OperationPlan, b: OperationPlan): number {
  const drawback = DRAWBACKS.find((has) => has(a) !== has(b));
  if (drawback) return drawback(a) ? 1 : -1;
  return a.path.split("/").length - b.path.split("/").length;
}

/** A module for the project's root that makes one call. `specUrl` is what a relative server URL starts from. */
export function firstCall(
  plan: Plan,
  { output, importExtension }: { output: string; importExtension: string },
  specUrl: string | undefined,
): string | undefined {
  const [operation] = plan.operations.toSorted(byFitness);
  if (!operation) return undefined;
  const index = `${portable(output)}/index${importExtension}`;
  const specifier = index.startsWith("../") ? index : `./${index}`;
  const origin = specUrl && new URL(specUrl).origin;
  const { imported, declarations, statements, result } = callExample(
    operation,
    plan,
    origin,
  );
  const main = imported.includes("main") ? "run" : "main";
  const logger = imported.includes("console")
    ? "globalThis.console"
    : "console";
  const body = [
    ...statements,
    ...(result ? [`${logger}.log(${result});`] : []),
  ];
  // In a function, since CommonJS has no `await` at the top level.
  return [
    `import { ${imported.join(", ")} } from ${quote(specifier)};`,
    "",
    ...declarations,
    `async function ${main}() {`,
    body.join("\n").replace(/^/gm, "  "),
    "}",
    "",
    `void ${main}();`,
  ].join("\n");
}
