// The server that `init --server` writes.
import { lstatSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import {
  commentText,
  docComment,
  quote,
  valueKey,
} from "../../../kit/text/literals.js";
import { usedSchemes } from "../../../outputs/handlers/index.js";
import type { OperationPlan, Plan } from "../../../plan/plan.js";
import type { Settings } from "../../../project/options.js";
import { shown } from "../../../support/paths.js";
import { UsageError } from "../../terminal/usage-error.js";
import { formatted, portable } from "./config.js";

export interface ServerFile {
  readonly file: string;
  readonly text: string;
  /** What starts it. */
  readonly command: string;
}

function freeFile(folder: string, name: string): string {
  const files = ["server.ts", `${name}-server.ts`].map((one) =>
    resolve(folder, one),
  );
  const free = files.find(
    (file) => !lstatSync(file, { throwIfNoEntry: false }),
  );
  if (free) return free;
  throw new UsageError(
    `${files.map(shown).join(" and ")} are already there, and init overwrites nothing. Move one of them.`,
  );
}

function stub(name: string): string {
  return `async ${valueKey(name)}() { return notImplemented(); },`;
}

function operationStub({
  method,
  path,
  summary,
  names,
}: OperationPlan): string {
  const about = [`\`${method} ${path}\``, summary].filter(Boolean).join(": ");
  return docComment([commentText(about)]) + stub(names.call);
}

function serverText(plan: Plan, entry: (name: string) => string): string {
  const schemes = [...usedSchemes(plan)];
  const hasAuth = schemes.length > 0;
  const imported = [
    "createHandler",
    plan.operations.length > 0 && "notImplemented",
    hasAuth && "type AuthFunctions",
    "type Handlers",
  ];
  const auth = `
    // Each is given a credential, and returns who is calling, or \`undefined\` to refuse. Until it is
    // written, any credential gets a mock answer, and none reaches an operation that needs it.
    const auth: AuthFunctions = {\n${schemes.map(stub).join("\n")}\n};
  `;
  return `import { ${imported.filter(Boolean).join(", ")} } from ${entry("handlers")};
    import { createMockFetch } from ${entry("mocks")};
    ${hasAuth ? auth : ""}
    // Each is given { path, query, headers, body, auth }, checked and typed, and returns { status, body }.
    const operations: Handlers = {\n${plan.operations.map(operationStub).join("\n\n")}\n};

    export const handler = createHandler({
      operations,${hasAuth ? "auth," : ""}
      // Answers for each notImplemented(), which without it is a 501. A mock keeps its calls, so none is reused.
      fallback: (request) => createMockFetch()(request),
    });

    export default { fetch: handler };`;
}

export async function plannedServer(
  plan: Plan,
  { output, importExtension }: Settings,
  folder: string,
  name: string,
): Promise<ServerFile> {
  const file = freeFile(folder, name);
  const client = relative(dirname(file), output).replaceAll(sep, "/");
  const start = client.startsWith("../") ? client : `./${client}`;
  const text = serverText(plan, (entry) =>
    quote(`${start}/${entry}${importExtension}`),
  );
  const path = portable(file);
  return {
    file,
    text: await formatted(file, text, output),
    command: `wireproof serve ${/^[\w./-]+$/.test(path) ? path : JSON.stringify(path)}`,
  };
}
