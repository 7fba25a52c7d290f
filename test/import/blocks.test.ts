import { fromMarkdown } from "mdast-util-from-markdown";
import { expect, it } from "vitest";
import { blocksOf } from "../../generator/cli/commands/import/blocks.js";
import { imported, listPage, page } from "./support.js";

const AWKWARD = `
\`\`\`sh
# No title

GET https://api.test/no
\`\`\`

    indented

    code
  - a loose

    list
  - goes on
> a quotation
that is lazy

Underlined
==========
<pre>

# No title
</pre>
`;

const withOffsets = (blocks) =>
  JSON.stringify(blocks, (key, value) => (key === "line" ? undefined : value));

it.each([1, 40, 300])(
  "gives the blocks of the whole text, from windows of %i characters",
  (length) => {
    const text = [
      page("create-parcel"),
      AWKWARD,
      page("mintlify"),
      AWKWARD.replaceAll("\n", "\r\n"),
    ].join("\n");
    expect(withOffsets([...blocksOf(text, length)])).toBe(
      withOffsets(fromMarkdown(text).children),
    );
  },
);

it("reads pages from one long file as from many, and warns at the right line", async () => {
  const pages = Array.from({ length: 12 }, (_, index) =>
    listPage(
      `GET /n${index}`,
      `${"Words.\n\n".repeat(200)}## Response\n\n### 200\n\n- \`a\` (string, required)`,
      `Get ${index}`,
    ),
  );
  const text = `${pages.join("")}\n## Stray`;
  const { spec, warnings } = await imported(text);
  expect(spec).toEqual((await imported(...pages)).spec);
  expect(warnings).toEqual([`${text.split("\n").length} unread-text`]);
});
