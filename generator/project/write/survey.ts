import {
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  type Dirent,
} from "node:fs";
import { join, resolve } from "node:path";
import { CLIENT_LIST, pointerIn } from "../../support/links.js";
import { unlessGone } from "./concurrent.js";
import { FILE_LIST, namesInList } from "./file-list.js";
import { hasHeader, takesHeader } from "./header.js";

/** The end of the name of a file that is still being written. */
export const TEMPORARY_SUFFIX = ".wireproof-tmp";

export type Entry =
  | { readonly kind: "ours"; readonly text: string }
  | { readonly kind: "foreign" | "link" | "folder" | "client" | "temporary" };

const NEVER_OURS = new Set(["node_modules", ".git"]);

/** What an output folder holds, by relative path. Symbolic links inside it are not followed. */
export function survey(root: string): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  const visit = (prefix: string): void => {
    const folder = join(root, prefix);
    const items = unlessGone(() =>
      readdirSync(folder, { withFileTypes: true }),
    );
    for (const item of items ?? []) {
      if (NEVER_OURS.has(item.name)) continue;
      const entry = unlessGone(() => classify(join(folder, item.name), item));
      if (!entry) continue;
      entries.set(prefix + item.name, entry);
      if (entry.kind === "folder") visit(`${prefix}${item.name}/`);
    }
  };
  visit("");
  const list = entries.get(FILE_LIST);
  for (const name of list?.kind === "ours" ? namesInList(list.text) : []) {
    if (entries.get(name)?.kind !== "foreign") continue;
    const text = unlessGone(() => textOf(join(root, name)));
    if (text === undefined) entries.delete(name);
    else entries.set(name, { kind: "ours", text });
  }
  return entries;
}

function classify(path: string, item: Dirent): Entry {
  if (item.isSymbolicLink()) return { kind: "link" };
  if (item.isDirectory()) return { kind: isClient(path) ? "client" : "folder" };
  if (item.name.endsWith(TEMPORARY_SUFFIX)) return { kind: "temporary" };
  const text = item.isFile() ? ourText(path) : undefined;
  return text === undefined ? { kind: "foreign" } : { kind: "ours", text };
}

function textOf(path: string): string {
  return new TextDecoder().decode(readFileSync(path));
}

export function ourText(path: string): string | undefined {
  if (
    !takesHeader(path) ||
    !statSync(path, { throwIfNoEntry: false })?.isFile()
  )
    return undefined;
  const text = textOf(path);
  return hasHeader(path, text) ? text : undefined;
}

/** The shared folder that the client in a folder was last written for. */
export function sharedFolderOf(client: string): string | undefined {
  const pointer = pointerIn(ourText(join(client, "index.ts")));
  return pointer && resolve(client, pointer);
}

/** Whether a subfolder holds another generated client, or what several share. Its files must not be taken for left-overs. */
function isClient(folder: string): boolean {
  if (!existsSync(join(folder, "runtime")))
    return sharedFolderOf(folder) !== undefined;
  return ["index.ts", CLIENT_LIST].some((name) => ourText(join(folder, name)));
}
