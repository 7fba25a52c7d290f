// The tables of docs/reference.md follow from the source. `npm run test:update` rewrites them.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { format } from "prettier";
import { Project, SyntaxKind, ts } from "ts-morph";
import { expect, test } from "vitest";
import { newProgram } from "../../generator/cli/program.js";
import { OPTIONS } from "../../generator/project/options.js";
import { CODES } from "../../generator/support/diagnostics/codes.js";
import { REPOSITORY } from "../support/command.js";
import { textOf } from "../support/pages.js";

const PAGE = "docs/reference.md";
const { commands } = newProgram();

const code = (text) => `\`${text}\``;
const literal = (value) => code(JSON.stringify(value));
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

function table(head, rows) {
  const line = (cells) =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [head, head.map(() => "-"), ...rows].map(line).join("\n");
}

/** The doc comment of each row in the table of options. */
function optionComments() {
  const rows = new Project({ useInMemoryFileSystem: true })
    .createSourceFile("options.ts", textOf("generator/project/options.ts"))
    .getVariableDeclarationOrThrow("TABLE")
    .getFirstDescendantByKindOrThrow(SyntaxKind.ObjectLiteralExpression)
    .getProperties();
  return new Map(
    rows.map((row) => {
      const [doc] = ts.getJSDocCommentsAndTags(row.compilerNode);
      const text = ts.getTextOfJSDocComment(doc?.comment);
      return [row.getName(), text?.replace(/\s+/g, " ")];
    }),
  );
}

function usageOf({ flags, argChoices }) {
  const choices = argChoices?.map((choice) => choice || '""').join("|");
  return code(choices ? flags.replace(/<.*>/, choices) : flags);
}

/** An option's flag, and the commands that take it. */
function flagOf({ usage, off }) {
  const flagIn = ({ options }) => options.find(({ flags }) => flags === usage);
  const takers = commands.filter(flagIn);
  const names = takers.map((command) => command.name());
  const option = flagIn(takers[0]);
  const negation = off ? `, ${code(`--no-${option.name()}`)}` : "";
  return `${usageOf(option)}${negation} (${names.join(", ")})`;
}

function optionsTable() {
  const comments = optionComments();
  const rows = OPTIONS.map(({ name, flag, ...row }) => [
    code(name),
    row.isRequired ? "required" : "default" in row ? literal(row.default) : "",
    comments.get(name) ?? `${capitalised(flag.help)}.`,
    flag ? flagOf(flag) : "",
  ]);
  return table(["Option", "Default", "Meaning", "Flag"], rows);
}

function commandsTable() {
  // The table of options has their flags, and the text below this one has `--config`.
  const isOwn = (option) =>
    option.long !== "--config" &&
    !OPTIONS.some(
      ({ name, flag }) =>
        flag?.usage === option.flags ||
        (option.negate && option.attributeName() === name),
    );
  const meaningOf = ({ description, defaultValue }) =>
    capitalised(description).replaceAll("<", "\\<") +
    (defaultValue === undefined ? "" : ` (default: ${defaultValue})`);
  const rows = commands.flatMap((command) => [
    [
      code(`${command.name()} ${command.usage().replace("[options] ", "")}`),
      "",
      capitalised(command.summary()),
    ],
    ...command.options
      .filter(isOwn)
      .map((option) => ["", usageOf(option), meaningOf(option)]),
  ]);
  return table(["Command", "Flag", "Meaning"], rows);
}

function codesTable() {
  const rows = Object.entries(CODES).map(([name, { severity, cause }]) => [
    code(name),
    severity,
    cause,
  ]);
  return table(["Code", "Severity", "Cause"], rows);
}

const TABLES = {
  options: optionsTable,
  commands: commandsTable,
  codes: codesTable,
};

test("the reference has the options, commands and codes of the source", async () => {
  const filled = textOf(PAGE).replace(
    /(<!-- generated: (\w+) -->)[^]*?(<!-- end -->)/g,
    (_, start, name, end) => [start, TABLES[name](), end].join("\n\n"),
  );
  const page = await format(filled, { parser: "markdown" });
  if (process.env.MODE === "update")
    writeFileSync(join(REPOSITORY, PAGE), page);
  expect(textOf(PAGE)).toBe(page);
  for (const name of Object.keys(TABLES))
    expect(page).toContain(`<!-- generated: ${name} -->`);
});
