// A client and its shared folder each name the other, so that a later run can tell when nothing needs that folder.
// Consumers have these lines in their repositories, so they must keep being read.
import { unescape } from "node:querystring";

/** Marks a shared folder, and lists its clients. */
export const CLIENT_LIST = "CLIENTS.md";

const POINTER = /^\/\/ The runtime and the shared schemas are in `(.+)`\./m;
const ITEM = /^[-*] `(.+)`/gm;

/** The comment in a client's `index.ts`. `folder` is relative. */
export function pointerTo(folder: string): string {
  return `// The runtime and the shared schemas are in \`${encodeURI(folder)}\`.`;
}

export function clientListOf(folders: readonly string[]): string {
  const items = folders.map((folder) => `- \`${encodeURI(folder)}\`\n`).sort();
  return `# Clients\n\nThis folder holds what these clients share. Import from them.\n\n${items.join("")}`;
}

export function pointerIn(index = ""): string | undefined {
  const [, folder] = POINTER.exec(index) ?? [];
  return folder && unescape(folder);
}

export function clientsIn(list: string): string[] {
  return [...list.matchAll(ITEM)].map(([, folder]) => unescape(folder!));
}
