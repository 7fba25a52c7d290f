import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY } from "./command.js";

/** Every page of the documentation, by its path in the repository. */
export const PAGES = [
  "README.md",
  "CHANGELOG.md",
  "test/bench/README.md",
  ...readdirSync(join(REPOSITORY, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

export const textOf = (page) => readFileSync(join(REPOSITORY, page), "utf8");

/** The fenced blocks of a page of the documentation. */
export function blocksOf(page) {
  const text = textOf(page);
  return [...text.matchAll(/^```(\w*)(.*)\n([^]*?)^```$/gm)].map((match) => ({
    language: match[1],
    marks: match[2].trim().split(/\s+/),
    file: /file=(\S+)/.exec(match[2])?.[1],
    code: match[3],
    line: text.slice(0, match.index).split("\n").length,
  }));
}
