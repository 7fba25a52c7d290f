import { createRequire } from "node:module";
import { extname } from "node:path";
import type * as Prettier from "prettier";
import type { Formatter } from "./format.js";
import { installedCopies } from "./packages.js";

const require = createRequire(import.meta.url);

/** Prefers the project's own Prettier. Releases format differently, and the output must pass the project's check. */
function prettierFor(output: string): typeof Prettier {
  const copy = installedCopies("prettier", output).find(
    (entry) => Number.parseInt(require(entry).version) >= 3,
  );
  return require(copy ?? "prettier");
}

/** We write Markdown as our own release of Prettier prints it by default, so that slow step can be skipped. */
function keepsMarkdown(
  prettier: typeof Prettier,
  {
    proseWrap = "preserve",
    endOfLine = "lf",
    tabWidth = 2,
    useTabs,
  }: Prettier.Options,
): boolean {
  return (
    prettier.version === require("prettier/package.json").version &&
    proseWrap === "preserve" &&
    endOfLine === "lf" &&
    tabWidth === 2 &&
    !useTabs
  );
}

async function canFormat(
  prettier: typeof Prettier,
  path: string,
  { parser, plugins }: Prettier.Options,
): Promise<boolean> {
  const info = await prettier.getFileInfo(path, {
    plugins,
    withNodeModules: true,
  });
  return Boolean(parser ?? info.inferredParser);
}

export async function prettierFormatter(output: string): Promise<Formatter> {
  const prettier = prettierFor(output);
  // The config may have changed since this process last read it.
  await prettier.clearConfigCache();

  return {
    version: prettier.version,
    async configFor(path, isFromPlugin) {
      const config = {
        ...(await prettier.resolveConfig(path, { editorconfig: true })),
        requirePragma: false,
        insertPragma: false,
      };
      if (isFromPlugin && !(await canFormat(prettier, path, config)))
        return undefined;
      // Plugins attach to the default parser, so it is not replaced below.
      if (config.plugins?.length) return { options: config, hasPlugins: true };
      if (
        !isFromPlugin &&
        extname(path) === ".md" &&
        keepsMarkdown(prettier, config)
      )
        return undefined;
      // babel-ts prints what the TypeScript parser prints, in less time.
      const parser = extname(path) === ".ts" ? { parser: "babel-ts" } : {};
      return { options: { ...config, ...parser }, hasPlugins: false };
    },
    format: (filepath, text, options) =>
      prettier.format(text, { ...options, filepath }),
  };
}
