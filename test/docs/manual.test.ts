import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { fromMarkdown } from "mdast-util-from-markdown";
import { toString } from "mdast-util-to-string";
import { expect, test } from "vitest";
import { REPOSITORY } from "../support/command.js";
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

test("the package ships every file that the manual links to", () => {
  const { files } = JSON.parse(textOf("package.json"));
  const shipped = [...files, "README.md", "LICENSE"];
  const missing = PAGES.flatMap(linksOf).filter(
    ({ file }) => !shipped.some((path) => `${file}/`.startsWith(`${path}/`)),
  );
  expect(missing).toEqual([]);
});

test("the README lists every page", () => {
  const listed = ["README.md", ...linksOf("README.md").map(({ file }) => file)];
  expect(PAGES.filter((page) => !listed.includes(page))).toEqual([]);
});
