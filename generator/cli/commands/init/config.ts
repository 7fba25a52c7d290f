// The config that `init` writes.
import { relative, resolve, sep } from "node:path";
import { quote, valueKey } from "../../../kit/text/literals.js";
import type { ApiOptions, Settings } from "../../../project/options.js";
import { prettierFormatter } from "../../../project/write/prettier.js";
import type { Download } from "./origin.js";

/** What is a matter of taste, and so no default. */
export const RECOMMENDED = {
  names: "short",
  enums: "open",
  unions: "open",
} as const satisfies Partial<ApiOptions>;

/** What `--server` adds. The mocks answer for its stubs. */
export const FOR_SERVERS = {
  handlers: true,
  formats: true,
  mocks: true,
} as const satisfies Partial<ApiOptions>;

/** A path as a config or an import writes it, on every system. */
export function portable(path: string): string {
  return relative(".", path).replaceAll(sep, "/");
}

function sourceText({ url, variables }: Download): string {
  const headers = Object.entries(variables).map(
    ([name, variable]) => `${valueKey(name)}: process.env[${quote(variable)}]`,
  );
  const rest = headers.length > 0 ? `, headers: { ${headers.join(", ")} }` : "";
  return `{ url: ${quote(url)}${rest} }`;
}

/** The config, formatted as the project's other files are. */
export async function configText(
  file: string,
  { input, output, overlays, include, importExtension, handlers }: Settings,
  downloaded: Download | undefined,
): Promise<string> {
  const { names, enums, unions } = RECOMMENDED;
  const source = downloaded ? `source: ${sourceText(downloaded)},\n` : "";
  const mends =
    overlays.length > 0
      ? `overlays: ${JSON.stringify(overlays.map(portable))},\n`
      : "";
  const choice = include ? `include: ${JSON.stringify(include)},\n` : "";
  const serving = Object.entries(handlers ? FOR_SERVERS : {}).map(
    ([name, value]) => `${name}: ${value},\n`,
  );
  const text = `import { defineConfig } from "wireproof";

    export default defineConfig({
      apis: [{
        ${source}input: ${quote(portable(input))},
        ${mends}output: ${quote(portable(output))},
        ${choice}importExtension: ${quote(importExtension)},
        ${serving.join("")}names: ${quote(names)},
        // Keep working where the server adds a value or a kind of object.
        enums: ${quote(enums)},
        unions: ${quote(unions)},
      }],
    });`;
  return formatted(file, text, output);
}

export async function formatted(
  file: string,
  text: string,
  output: string,
): Promise<string> {
  const formatter = await prettierFormatter(output);
  const config = await formatter.configFor(resolve(file));
  return formatter.format(resolve(file), text, {
    ...config?.options,
    parser: "babel-ts",
  });
}
