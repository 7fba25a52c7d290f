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

/** The path of one JavaScript module that exports all that these files of a client export, and what `more` does. */
export async function moduleOf(
  project: string,
  files: readonly string[] = ["index.ts"],
  more = "",
): Promise<string> {
  const entry = [...files.map((file) => `export * from "./${file}";`), more];
  return scratchFile("client.mjs", await bundle(project, entry.join("\n"), {}));
}

export function validatorsOf(
  { tool, project }: Generation,
  more?: string,
): Promise<string> {
  const files = sourcesOf(project).filter((name) =>
    tool.validatorFiles.test(name),
  );
  return moduleOf(project, files, more);
}

/** The path of a client's index, with each of its files a module of its own, as `tsc` leaves them. */
export async function unbundledOf({ project }: Generation): Promise<string> {
  const outdir = join(project, "unbundled");
  await build({
    entryPoints: sourcesOf(project).map((name) =>
      join(project, "client", name),
    ),
    outdir,
    format: "esm",
    logLevel: "silent",
  });
  return join(outdir, "index.js");
}
