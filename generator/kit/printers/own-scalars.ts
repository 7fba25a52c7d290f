// How generated code refers to a scalar of the user's.
import { dirname, extname, isAbsolute, join, relative, sep } from "node:path";
import type { OwnScalar } from "../../model/schema.js";
import type { Settings } from "../../project/options.js";
import { ownScalar } from "../../spec/schema/own-scalars.js";
import { quote } from "../text/literals.js";
import type { Module } from "../files/module.js";
import { asType, packageValue, type ImportSymbol } from "../files/symbols.js";

const COMPILED: Readonly<Record<string, string>> = {
  ".ts": ".js",
  ".tsx": ".js",
  ".mts": ".mjs",
  ".cts": ".cjs",
};

/** The specifier by which a file in `folder` imports the scalar's module. */
function scalarSpecifier(
  { file }: OwnScalar,
  folder: string,
  { importExtension }: Pick<Settings, "importExtension">,
): string {
  if (!isAbsolute(file)) return file;
  const written = extname(file);
  const compiled = COMPILED[written] ?? written;
  const isDropped = importExtension === "" && compiled === ".js";
  const extension =
    importExtension === ".ts" ? written : isDropped ? "" : compiled;
  const path = relative(folder, file.slice(0, -written.length)).replaceAll(
    sep,
    "/",
  );
  return `${path.startsWith("../") ? "" : "./"}${path}${extension}`;
}

function symbolOf(scalar: OwnScalar, { plan, path }: Module): ImportSymbol {
  const settings = plan.settings as Settings;
  const folder = join(settings.output ?? "", dirname(path));
  const { exported } = scalar;
  // Its own name might be that of a parameter, such as `value`.
  return {
    ...packageValue(scalarSpecifier(scalar, folder, settings), exported),
    alias: `${exported}Scalar`,
  };
}

export function scalarValue(scalar: OwnScalar, module: Module): string {
  return module.use(symbolOf(scalar, module));
}

export function scalarType(scalar: OwnScalar, module: Module): string {
  const name = module.use(asType(symbolOf(scalar, module)));
  return `${module.global("ReturnType")}<typeof ${name}.decode>`;
}

/** The imports that an example on a page needs, for the scalars that it decodes. */
export function scalarImports(code: string, page: Module): string[] {
  const { settings } = page.plan;
  const lines = Object.keys(settings.scalars ?? {})
    .map((key) => symbolOf(ownScalar(key, settings)!, page))
    .filter(({ name }) => code.includes(`${name}.decode(`))
    .map(({ name, from }) => `import { ${name} } from ${quote(from)};`);
  return [...new Set(lines)];
}
