import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { fromMarkdown } from "mdast-util-from-markdown";
import { toString } from "mdast-util-to-string";
import { expect, test } from "vitest";
import { OPTIONS } from "../../generator/project/options.js";
import { cli, REPOSITORY } from "../support/command.js";
import { PAGES, textOf } from "../support/pages.js";

function nodesIn(node) {
  return [node, ...(node.children ?? []).flatMap(nodesIn)];
}

const nodesOf = new Map(
  PAGES.map((page) => [page, nodesIn(fromMarkdown(textOf(page)))]),
);

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(page) {
  return (nodesOf.get(page) ?? [])
    .filter(({ type }) => type === "heading")
    .map((heading) =>
      toString(heading)
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
}

/** A page's links to files of the repository. */
function linksOf(page) {
  return nodesOf
    .get(page)
    .filter(({ type, url }) => type === "link" && !URL.canParse(url))
    .map(({ url }) => {
      const [path, anchor] = url.split("#");
      return { url, file: path ? posix.join(page, "..", path) : page, anchor };
    });
}

test("every link leads to a file, and to a heading in it", () => {
  const broken = PAGES.flatMap((page) =>
    linksOf(page)
      .filter(({ file, anchor }) =>
        anchor
          ? !anchorsOf(file).includes(anchor)
          : !existsSync(join(REPOSITORY, file)),
      )
      .map(({ url }) => `${page}: ${url}`),
  );
  expect(broken).toEqual([]);
});

test("the README lists every page", () => {
  const listed = ["README.md", ...linksOf("README.md").map(({ file }) => file)];
  expect(PAGES.filter((page) => !listed.includes(page))).toEqual([]);
});

test("the page of options has every option", () => {
  const page = textOf("docs/options.md");
  const names = OPTIONS.map(({ name }) => `\`${name}\``);
  expect(names.filter((name) => !page.includes(name))).toEqual([]);
});

test("the manual has every command and flag of the help", async () => {
  const helpOf = async (...args) =>
    (await cli(REPOSITORY, [...args, "--help"])).stdout;
  const commands = (await helpOf()).match(/(?<=^ {2})\w+(?= \[options\])/gm);
  expect(commands).toContain("generate");

  const words = new Set(
    PAGES.map(textOf)
      .join()
      .match(/--[a-z][\w-]*/g),
  );
  for (const command of commands) {
    expect(textOf("docs/commands.md")).toContain(`\`wireproof ${command} `);
    const flags = (await helpOf(command)).match(/--[a-z][\w-]*/g);
    expect(flags.filter((flag) => !words.has(flag))).toEqual([]);
  }
});
