import { createRequire } from "node:module";
import { extname } from "node:path";
import type * as Prettier from "prettier";
import { FormatCache } from "./cache.js";
import type { Formatter } from "./format.js";
import { installedCopies } from "./packages.js";

const require = createRequire(import.meta.url);

/** Releases differ in small ways, so only the consumer's own is sure to pass the consumer's check. */
function prettierFor(output: string): typeof Prettier {
  const copy = installedCopies("prettier", output).find(
    (entry) => Number.parseInt(require(entry).version) >= 3,
  );
  return require(copy ?? "prettier");
}

/** Our Markdown is written as our own Prettier prints it by default, and Prettier is slow to confirm that. */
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

export async function prettierFormatter(
  output: string,
  readOnly: boolean,
): Promise<Formatter> {
  const prettier = prettierFor(output);
  const cache = FormatCache.near(output, readOnly);
  // The config may have changed since this process last read it.
  await prettier.clearConfigCache();

  return {
    async format(filepath, text) {
      const config = {
        ...(await prettier.resolveConfig(filepath, { editorconfig: true })),
        requirePragma: false,
        insertPragma: false,
      };
      // A plugin hooks the usual parser and may read anything, so its work cannot be cached.
      if (config.plugins?.length) {
        return prettier.format(text, { ...config, filepath });
      }
      // babel-ts prints what the TypeScript parser prints, in less time.
      const parser = extname(filepath) === ".ts" ? "babel-ts" : "markdown";
      if (parser === "markdown" && keepsMarkdown(prettier, config)) return text;
      const options = { ...config, parser };
      const format = (): Promise<string> =>
        prettier.format(text, { ...options, filepath });
      const inputs = [prettier.version, JSON.stringify(options), text];
      return cache ? cache.get(inputs, format) : format();
    },
    finish: () => cache?.trim(),
  };
}
