import { randomUUID } from "node:crypto";
import {
  astToString,
  resolveRef,
  scanDiscriminators,
  transformSchema,
  type GlobalContext,
  type OpenAPI3,
} from "openapi-typescript";
import type { Output } from "../../kit/files/output.js";
import { plainDocument } from "./document.js";

/**
 * The package's default export would first lint and bundle the document, and refuse specs that we read.
 * Ours is already whole, so only the steps after those are called.
 */
function typesOf(document: OpenAPI3): string {
  const quiet = { silent: true };
  // Every option left out is off, `defaultNonNullable` among them.
  const context: Partial<GlobalContext> = {
    ...quiet,
    emptyObjectsUnknown: true,
    discriminators: scanDiscriminators(document, quiet),
    injectFooter: [],
    resolve: (reference) => resolveRef(document, reference, quiet),
  };
  return astToString(transformSchema(document, context as GlobalContext));
}

/** `openapi.ts`: openapi-typescript's `paths`, `components` and `operations`. */
export const output: Output = {
  entry: "openapi",
  claims: () => ["paths", "webhooks", "components", "$defs", "operations"],
  spans: { paths: "operations", operations: "operations" },
  emit({ spec, api }, kit) {
    // openapi-typescript decodes every name as part of a URI, and would throw on `50%`.
    const percent = `<${randomUUID()}>`;
    const json = JSON.stringify(plainDocument(spec, api));
    const text = typesOf(JSON.parse(json.replaceAll("%", percent)));
    kit.module("openapi").add(text.replaceAll(percent, "%"));
  },
};
