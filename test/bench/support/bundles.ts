import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build, type BuildOptions } from "esbuild";
import { sourcesOf, type Generation } from "./tools.js";
import { scratchFile } from "./workspace.js";

async function bundle(
  project: string,
  contents: string,
  options: BuildOptions,
): Promise<string> {
  const { outputFiles } = await build({
    ...options,
    stdin: { contents, resolveDir: join(project, "client") },
    bundle: true,
    format: "esm",
    write: false,
    logLevel: "silent",
  });
  return outputFiles[0]!.text;
}

/** What a page downloads for `entry`, a module beside the client's index. */
export async function gzippedBytes(
  project: string,
  entry: string,
): Promise<number> {
  return gzipSync(await bundle(project, entry, { minify: true })).length;
}

/** The path of one JavaScript module that exports all that these files of a client export. */
export async function moduleOf(
  project: string,
  files: readonly string[] = ["index.ts"],
): Promise<string> {
  const entry = files.map((file) => `export * from "./${file}";`).join("\n");
  return scratchFile("client.mjs", await bundle(project, entry, {}));
}

export function validatorsOf({ tool, project }: Generation): Promise<string> {
  const files = sourcesOf(project).filter((name) =>
    tool.validatorFiles.test(name),
  );
  return moduleOf(project, files);
}
