import { join } from "node:path";
import { quoted } from "../../support/diagnostics/printable.js";
import { byText } from "../../support/words.js";
import { messageOf, OutputError } from "./output-error.js";
import { foldedName, foldersOf, shown } from "../../support/paths.js";
import { survey, type Entry } from "./survey.js";

export interface Write {
  readonly path: string;
  readonly text: string;
  /** What the file holds now. Absent where it is missing. */
  readonly before?: string;
}

/** Something that is not ours, where a file or folder of ours must go. */
export interface Clash {
  readonly path: string;
  readonly reason: string;
}

/** What it takes to bring an output folder up to date. Every path is absolute. */
export interface Update {
  readonly root: string;
  readonly writes: readonly Write[];
  readonly leftOvers: readonly string[];
  /** What a killed run left behind. */
  readonly temporaries: readonly string[];
  readonly clashes: readonly Clash[];
}

/** Compares a folder with the files that it should hold, and changes nothing. */
export function updateFor(
  root: string,
  contents: ReadonlyMap<string, string>,
  pluginFiles?: ReadonlyMap<string, string>,
): Update {
  const entries = entriesOf(root);
  // The client works without its `.gitattributes`, so one of the user's stays and is not in the way.
  const needed = [...contents.keys()].filter(
    (name) => name !== ".gitattributes",
  );
  const clashes = clashesOf(root, entries, needed, pluginFiles);
  const unwanted = (kind: Entry["kind"]): string[] =>
    [...entries]
      .filter(([name, entry]) => entry.kind === kind && !contents.has(name))
      .map(([name]) => join(root, name))
      .sort(byText);

  const writes = [...contents].flatMap(([name, text]): Write[] => {
    const path = join(root, name);
    const entry = entries.get(name);
    if (!entry) return [{ path, text }];
    if (entry.kind !== "ours" || isCurrent(entry.text, text)) return [];
    return [{ path, text, before: entry.text }];
  });
  return {
    root,
    writes: writes.sort((a, b) => byText(a.path, b.path)),
    leftOvers: unwanted("ours"),
    temporaries: unwanted("temporary"),
    clashes,
  };
}

function entriesOf(root: string): Map<string, Entry> {
  try {
    return survey(root);
  } catch (cause) {
    const message = `Could not read the output folder ${shown(root)}: ${messageOf(cause)}`;
    throw new OutputError(message, { cause });
  }
}

/** Git may have checked the file out with CRLF. Reading has dropped any byte order mark. */
function isCurrent(found: string, text: string): boolean {
  const wanted = text.replace(/^\ufeff/, "");
  return found === wanted || found.replaceAll("\r\n", "\n") === wanted;
}

const OBSTACLES = {
  foreign: "a file that does not begin with wireproof's header",
  link: "a symbolic link",
  folder: "a folder",
  client: "the folder of another client",
};

function clashesOf(
  root: string,
  entries: ReadonlyMap<string, Entry>,
  files: readonly string[],
  pluginFiles: ReadonlyMap<string, string> | undefined,
): Clash[] {
  const folders = new Set(files.flatMap(foldersOf));
  const wanted = new Map(
    [...files, ...folders].map((name) => [foldedName(name), name]),
  );
  return [...entries].flatMap(([name, { kind }]): Clash[] => {
    const ours = wanted.get(foldedName(name));
    if (ours === undefined || kind === "ours" || kind === "temporary")
      return [];
    if (kind === "folder" && folders.has(name)) return [];
    const alike = ours === name ? "" : `, and only case tells it from ${ours}`;
    const plugin = pluginFiles?.get(ours);
    const author = plugin
      ? `. The plugin ${quoted(plugin)} would write there`
      : "";
    return [
      { path: join(root, name), reason: OBSTACLES[kind] + alike + author },
    ];
  });
}
