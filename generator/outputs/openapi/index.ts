import { randomUUID } from "node:crypto";
import { createRequire } from "node:module";
import type * as OpenApiTs from "openapi-typescript";
import type { Output } from "../../kit/output.js";
import { plainDocument } from "./document.js";

type Library = typeof OpenApiTs;

/** The package's entry also loads a linter and a bundler, which are slow and can reach the network. */
function part<T>(path: string): T {
  return createRequire(import.meta.url)(`openapi-typescript/dist/${path}.cjs`);
}

function typesOf(document: OpenApiTs.OpenAPI3): string {
  const transformSchema = part<Library["transformSchema"]>("transform/index");
  const { resolveRef, scanDiscriminators } = part<Library>("lib/utils");
  const quiet = { silent: true };
  // Every option left out is off, `defaultNonNullable` among them.
  const context: Partial<OpenApiTs.GlobalContext> = {
    ...quiet,
    emptyObjectsUnknown: true,
    discriminators: scanDiscriminators(document, quiet),
    injectFooter: [],
    resolve: (reference) => resolveRef(document, reference, quiet),
  };
  return part<Library>("lib/ts").astToString(
    transformSchema(document, context as OpenApiTs.GlobalContext),
  );
}

/** `openapi.ts`: openapi-typescript's `paths`, `components` and `operations`. */
export const output: Output = {
  emit({ spec, api }, kit) {
    // It decodes every name as part of a URI, and would throw on `50%`.
    const percent = `<${randomUUID()}>`;
    const json = JSON.stringify(plainDocument(spec, api));
    const text = typesOf(JSON.parse(json.replaceAll("%", percent)));
    kit.text("openapi.ts", text.replaceAll(percent, "%"));
  },
};
