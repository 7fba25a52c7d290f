import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import {
  basename,
  dirname,
  isAbsolute,
  join,
  relative,
  resolve,
  sep,
} from "node:path";
import { realPath } from "../../../support/paths.js";
import { UsageError } from "../../terminal/usage-error.js";
import { readBytes } from "../../../spec/load/bytes.js";
import { Refusal } from "../../../spec/load/parsed.js";
import { shown } from "../../../support/paths.js";

const FILE_MODE = /^100/;
const SUBMODULE_MODE = "160000";

function git(
  folder: string,
  args: readonly string[],
  input?: string,
): { ok: boolean; output: Buffer; complaint: string } {
  const { status, stdout, stderr, error } = spawnSync(
    "git",
    ["-C", folder, ...args],
    { input, maxBuffer: Infinity },
  );
  if (error) throw new UsageError(`--base needs git: ${error.message}.`);
  return { ok: status === 0, output: stdout, complaint: String(stderr).trim() };
}

function records(output: Buffer): string[] {
  return String(output).split("\0").slice(0, -1);
}

/** The files of a git revision, under the paths that they have in the work tree. Nothing is written. */
export class Revision {
  readonly name: string;
  /** Files that git does not keep, such as a package's. Today's copy stood in for them. */
  readonly unversioned = new Set<string>();
  private readonly root: string;
  private readonly tree: string;
  private readonly entries = new Map<string, { mode: string; id: string }>();
  private readonly touched: ReadonlySet<string>;
  private readonly submodules = new Map<string, Revision>();

  constructor(name: string, folder: string) {
    const top = git(folder, ["rev-parse", "--show-toplevel"]);
    if (!top.ok) {
      throw new UsageError(
        `--base needs a git repository, and git finds none at ${shown(folder)}. Name two specs instead: wireproof diff OLD NEW.\n${top.complaint}`,
      );
    }
    this.name = name;
    this.root = resolve(String(top.output).trimEnd());
    const verify = ["rev-parse", "--verify", "--quiet", "--end-of-options"];
    const found = git(this.root, [...verify, `${name}^{tree}`]);
    if (!found.ok) {
      throw new UsageError(
        `git knows no revision "${name}". Check the name. A shallow clone, as in CI, has to fetch it first.`,
      );
    }
    this.tree = String(found.output).trim();
    const run = (...args: string[]): string[] => {
      const { ok, output, complaint } = git(this.root, [...args, this.tree]);
      if (!ok) throw new Error(`git could not read ${name}: ${complaint}`);
      return records(output);
    };
    for (const record of run("ls-tree", "-r", "-z")) {
      const [, mode, id, path] = /^(\d+) \w+ (\w+)\t(.*)$/s.exec(record)!;
      this.entries.set(join(this.root, path!), { mode: mode!, id: id! });
    }
    const touched = run("diff-index", "--name-only", "-z");
    this.touched = new Set(touched.map((path) => join(this.root, path)));
  }

  /** The names of the files directly in a folder. */
  namesIn(folder: string): string[] {
    return [...this.entries.keys()]
      .filter((path) => dirname(path) === folder)
      .map((path) => basename(path));
  }

  has(path: string): boolean {
    return this.entries.has(path) || this.find(path) !== undefined;
  }

  readonly read = (path: string): Uint8Array => {
    const bytes = this.find(path);
    if (bytes) return bytes;
    throw new Refusal(
      "unreadable-file",
      `The file does not exist at ${this.name}.`,
      "Compare with a revision in which the spec is whole.",
    );
  };

  private find(path: string): Uint8Array | undefined {
    const inner = relative(this.root, path).split(sep).join("/");
    if (inner.startsWith("../") || isAbsolute(inner)) return this.today(path);
    const entry = this.entries.get(path);
    if (entry && FILE_MODE.test(entry.mode)) {
      // A spec may have thousands of files, and a process for each would be slow.
      if (!this.touched.has(path) && existsSync(path)) return readBytes(path);
      const args = ["cat-file", "--filters", `${this.tree}:${inner}`];
      const { ok, output, complaint } = git(this.root, args);
      if (!ok) throw new Error(`git could not read ${inner}: ${complaint}`);
      return output;
    }
    // A package of a workspace is a link to files that git keeps.
    const real = inner.split("/").includes("node_modules") && realPath(path);
    if (real && this.entries.has(real)) return this.find(real);
    const submodule = this.submoduleOf(path);
    if (submodule) return submodule.find(path);

    const args = ["cat-file", "--batch", "--follow-symlinks"];
    const { output } = git(this.root, args, `${this.tree}:${inner}\n`);
    const start = output.indexOf("\n") + 1;
    const header = String(output.subarray(0, start));
    if (/^\w+ blob \d+\n/.test(header)) return output.subarray(start, -1);
    const isElsewhere =
      /^symlink \d+\n/.test(header) ||
      inner.split("/").includes("node_modules") ||
      git(this.root, ["check-ignore", "--quiet", "--", inner]).ok;
    return isElsewhere ? this.today(path) : undefined;
  }

  private submoduleOf(path: string): Revision | undefined {
    const folder = dirname(path);
    if (folder.length <= this.root.length) return undefined;
    const entry = this.entries.get(folder);
    if (entry?.mode !== SUBMODULE_MODE) return this.submoduleOf(folder);
    if (!this.submodules.has(folder)) {
      this.submodules.set(folder, new Revision(entry.id, folder));
    }
    return this.submodules.get(folder);
  }

  private today(path: string): Uint8Array | undefined {
    if (!existsSync(path)) return undefined;
    this.unversioned.add(path);
    return readBytes(path);
  }
}
