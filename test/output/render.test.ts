import fc from "fast-check";
import { expect, it } from "vitest";
import { exportedConstant } from "../../generator/kit/files/constant.js";
import { render } from "../../generator/kit/files/render.js";
import {
  commentText,
  docsOf,
  quote,
  regExp,
} from "../../generator/kit/text/literals.js";
import { finishFiles } from "../../generator/project/write/finish.js";
import { workspace } from "../support/project.js";

it("fails on a syntax error, and shows its line", () => {
  const statements = [
    exportedConstant("a", "1"),
    exportedConstant("b", '"x" +'),
  ];
  expect(() => render("broken.ts", statements)).toThrow(
    /broken\.ts has a syntax error at line 3: Expression expected\.\nexport const b = "x" \+;/,
  );
  expect(render("broken.ts", statements.slice(0, 1))).toBe(
    "export const a = 1;\n",
  );
});

it("fails the run with no formatter too", async () => {
  const settings = { formatter: "none", output: workspace() };
  await expect(finishFiles([["a.ts", ["let = ;"]]], settings)).rejects.toThrow(
    "syntax error",
  );
});

it("prints any text and pattern as it is, whatever stands before it", () => {
  const piece = fc.constantFrom(..."\\/*\"'`{}$^a \n");
  const text = fc.string({ unit: piece, maxLength: 6 });
  const value = fc.oneof(
    text,
    text.filter(isPattern).map((source) => new RegExp(source, "u")),
  );
  const lists = fc.array(fc.array(value, { maxLength: 3 }), { minLength: 20 });
  const source = (item) =>
    typeof item === "string" ? quote(item) : regExp(item, () => "RegExp");
  const printsBack = (values) => {
    const statements = values.map((items, index) => ({
      ...exportedConstant(`v${index}`, `all.push([${items.map(source)}])`),
      isExported: false,
      docs: docsOf([commentText(items.join(" "))]),
    }));
    const all = [];
    new Function("all", render("texts.ts", statements))(all);
    expect(all).toEqual(values);
  };
  fc.assert(fc.property(lists, printsBack), { seed: 1, numRuns: 100 });
});

function isPattern(source) {
  try {
    return Boolean(new RegExp(source, "u"));
  } catch {
    return false;
  }
}
