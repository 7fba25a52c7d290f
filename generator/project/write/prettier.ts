import { createRequire } from "node:module";
import { dirname, extname, join } from "node:path";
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

/** All that changes how Markdown without code is printed. */
const MARKDOWN_OPTIONS = ["proseWrap", "endOfLine", "tabWidth", "useTabs"];

/**
 * Tells the files that need no formatting. We write Markdown and the runtime as our own release of Prettier prints them
 * by default, and they would take it longer than all the rest of a small client.
 */
async function settledBy(
  prettier: typeof Prettier,
  output: string,
): Promise<(path: string, config: Prettier.Options) => boolean> {
  if (prettier.version !== require("prettier/package.json").version)
    return () => false;
  const { options } = await prettier.getSupportInfo();
  const defaults = new Map(options.map((one) => [one.name, one.default]));
  return (path, config) => {
    const changed = Object.keys(config).filter(
      (name) => config[name] !== defaults.get(name),
    );
    return extname(path) === ".md"
      ? !changed.some((name) => MARKDOWN_OPTIONS.includes(name))
      : changed.length === 0 && dirname(path) === join(output, "runtime");
  };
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
  const isSettled = await settledBy(prettier, output);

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
      if (!isFromPlugin && isSettled(path, config)) return undefined;
      // babel-ts prints what the TypeScript parser prints, in less time.
      const parser = extname(path) === ".ts" ? { parser: "babel-ts" } : {};
      return { options: { ...config, ...parser }, hasPlugins: false };
    },
    format: (filepath, text, options) =>
      prettier.format(text, { ...options, filepath }),
  };
}
