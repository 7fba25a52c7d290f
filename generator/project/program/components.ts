// Sources that are TypeScript only in part. Their scripts can be read, and their templates cannot.
import { extname } from "node:path";

const SCRIPT = /(<script\b(?:"[^"]*"|'[^']*'|[^"'>])*>)(.*?)(?=<\/script)/gis;
const FRONT_MATTER = /^(\s*---)(.*?)(?=\n---)/gs;
const IMPORT = /^()(import\b[^"']*["'][^"'\n]*["'];?)/gm;

const SCRIPTS: Readonly<Record<string, readonly RegExp[]>> = {
  ".vue": [SCRIPT],
  ".svelte": [SCRIPT],
  ".astro": [FRONT_MATTER, SCRIPT],
  ".mdx": [IMPORT],
  ".html": [SCRIPT],
};

export const COMPONENT_EXTENSIONS = Object.keys(SCRIPTS);

/** A component's text with all but its scripts blanked, so that lines and columns stay. */
export function scriptsOf(path: string, text: string): string {
  let kept = text.replace(/[^\r\n]/g, " ");
  for (const pattern of SCRIPTS[extname(path)] ?? []) {
    for (const { index, 1: opening, 2: script } of text.matchAll(pattern)) {
      const start = index + opening!.length;
      kept = kept.slice(0, start) + script + kept.slice(start + script!.length);
    }
  }
  return kept;
}
