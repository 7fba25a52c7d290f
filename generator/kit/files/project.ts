import { createRequire } from "node:module";
import type * as TsMorph from "ts-morph";

// ts-morph is a large CommonJS module. `require` loads it sooner than `import`, which first scans it for its exports.
export const morph = createRequire(import.meta.url)(
  "ts-morph",
) as typeof TsMorph;

export const ts: typeof TsMorph.ts = morph.ts;

/** A ts-morph project that holds only the files it is given, and looks for no other. */
export function newProject(): TsMorph.Project {
  return new morph.Project({
    useInMemoryFileSystem: true,
    skipLoadingLibFiles: true,
    compilerOptions: { noLib: true, noResolve: true, types: [] },
  });
}
