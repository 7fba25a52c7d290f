import { createRequire } from "node:module";
import type * as OpenApiTs from "openapi-typescript";
import type { Spec } from "../load/spec.js";
import type { Api } from "../model/api.js";
import { plainDocument } from "./plain-document/document.js";

const require = createRequire(import.meta.url);

/** The package's entry also loads a linter and a bundler, which are slow and can reach the network. */
function part(path: string): typeof OpenApiTs {
  return require(`openapi-typescript/dist/${path}.cjs`);
}

/** The text of `openapi.ts`: openapi-typescript's `paths`, `components` and `operations`. */
export function emitOpenApiTypes(spec: Spec, api: Api): string {
  const transformSchema: typeof OpenApiTs.transformSchema = require("openapi-typescript/dist/transform/index.cjs");
  const { resolveRef, scanDiscriminators } = part("lib/utils");
  const document = plainDocument(spec, api) as OpenApiTs.OpenAPI3;
  const quiet = { silent: true };
  // Every option left out is off, `defaultNonNullable` among them.
  const context: Partial<OpenApiTs.GlobalContext> = {
    ...quiet,
    emptyObjectsUnknown: true,
    discriminators: scanDiscriminators(document, quiet),
    injectFooter: [],
    resolve: (reference) => resolveRef(document, reference, quiet),
  };
  return part("lib/ts").astToString(
    transformSchema(document, context as OpenApiTs.GlobalContext),
  );
}
