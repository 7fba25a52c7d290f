import { createRequire } from "node:module";
import type { CST, Document, YAMLError } from "yaml";
import { LIMITS, MEBIBYTE, tooDeep } from "./limits.js";
import { Refusal, type Parsed, type TextFault } from "./parsed.js";
import { YamlValues } from "./yaml-values.js";

type Yaml = typeof import("yaml");

const MENDS: Partial<Record<YAMLError["code"], string>> = {
  TAB_AS_INDENT: "Indent with spaces.",
  BAD_INDENT: "Line this up with its siblings, deeper than its parent.",
  BLOCK_AS_IMPLICIT_KEY:
    "Check the indentation, and put quotes around a value that holds `: `.",
  BAD_DQ_ESCAPE: "Use single quotes, or double the backslash.",
  BAD_SCALAR_START: "Put the value in quotes.",
};

/** The parser's errors for text pasted from a web page do not name the cause. */
function mendOf({ code, pos: [start, end] }: YAMLError, text: string): string {
  if (/^\s*```/.test(text)) return "Remove the Markdown fence around it.";
  const nearby = text.slice(Math.max(0, start - 200), end + 200);
  if (/(^ *|:|^ *-)\u00a0/m.test(nearby)) {
    return "Replace the no-break spaces (\\u00a0) here with ordinary ones.";
  }
  return (
    MENDS[code] ??
    "Check the indentation, quotes and brackets here and just above."
  );
}

/**
 * YAML wants each line inside brackets or quotes indented past its key. The parsers behind the usual editors
 * do not, and specs rely on that. A lexer asks no indentation of the value that it begins with, so a new one
 * takes over at each such value.
 */
function* looseLexemes({ CST, Lexer }: Yaml, text: string): Generator<string> {
  let lexemes = new Lexer().lex(text);
  let [start, offset, depth] = [0, 0, 0];
  let isScalarText = false;
  for (let next; !(next = lexemes.next()).done;) {
    const lexeme = next.value;
    const type: string = isScalarText ? "text" : (CST.tokenType(lexeme) ?? "");
    const opens = /^flow-(map|seq)-start$/.test(type);
    // A quoted value is cut off at the end of a line. A quoted key is followed by its colon.
    const mayBeCut =
      type.endsWith("quoted-scalar") && text[offset + lexeme.length] === "\n";
    if (depth === 0 && offset > start && (opens || mayBeCut)) {
      start = offset;
      lexemes = new Lexer().lex(text.slice(start));
      // No document begins here.
      lexemes.next();
      continue;
    }
    yield lexeme;
    if (opens) depth++;
    else if (/^flow-(map|seq)-end$/.test(type)) depth--;
    isScalarText = type === "scalar";
    // These three are marks of the lexer's own, and stand for no text.
    if (!/^(scalar|doc-mode|flow-error-end)$/.test(type))
      offset += lexeme.length;
  }
}

/** Drives the parser by hand, to stop as soon as the nesting passes the limit. */
function* tokensOf(
  yaml: Yaml,
  lexemes: Iterable<string>,
): Generator<CST.Token> {
  const parser = new yaml.Parser();
  for (const lexeme of lexemes) {
    yield* parser.next(lexeme);
    // The stack also holds the document and a scalar.
    if (parser.stack.length > LIMITS.nesting + 2) throw tooDeep(parser.offset);
  }
  yield* parser.end();
}

/** The one document that is not empty. A stray `---` at either end makes an empty one. */
function onlyDocument(
  yaml: Yaml,
  lexemes: Iterable<string>,
  text: string,
): Document.Parsed | undefined {
  // Keys and merges are left to YamlValues: the library's check of keys is quadratic.
  const composer = new yaml.Composer({
    schema: "core",
    merge: false,
    resolveKnownTags: false,
    uniqueKeys: false,
  });
  let found: Document.Parsed | undefined;
  for (const document of composer.compose(tokensOf(yaml, lexemes), true)) {
    // Later errors mostly follow from the first.
    const [error] = document.errors.toSorted((a, b) => a.pos[0] - b.pos[0]);
    if (error) {
      throw new Refusal(
        "invalid-syntax",
        `This is not valid YAML: ${error.message}.`,
        mendOf(error, text),
        error.pos[0],
      );
    }
    const { contents } = document;
    if (!contents || (yaml.isScalar(contents) && !contents.source)) continue;
    if (found) {
      throw new Refusal(
        "invalid-syntax",
        "A second YAML document begins here, and a file can hold only one.",
        "Move it to a file of its own, or remove the --- line.",
        document.range[0],
      );
    }
    found = document;
  }
  return found;
}

/** Reads YAML 1.2 with merge keys. */
export function parseYaml(text: string): Parsed {
  if (text.length > LIMITS.yamlBytes) {
    throw new Refusal(
      "limit-exceeded",
      `The document is larger than the limit for YAML, ${LIMITS.yamlBytes / MEBIBYTE} MiB.`,
      "Convert it to JSON, or split it into files that refer to each other.",
    );
  }
  // Loaded on demand, and without awaiting: a reference can lead to a first YAML file at any time.
  const yaml = createRequire(import.meta.url)("yaml") as Yaml;
  const read = (lexemes: Iterable<string>): Parsed =>
    new YamlValues(yaml, text).read(
      onlyDocument(yaml, lexemes, text)?.contents ?? null,
    );
  try {
    return read(new yaml.Lexer().lex(text));
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "invalid-syntax"))
      throw error;
    // The strict reading goes first, as it finds an unclosed quote where it opens.
    try {
      const parsed = read(looseLexemes(yaml, text));
      const warning: TextFault = {
        code: "loose-indentation",
        message:
          "A value in brackets or quotes goes on in a line that is not indented past its key. It is read up to its closing mark.",
        mend: "Indent its lines, or close it here if it was meant to end.",
        offset: error.offset,
      };
      return { ...parsed, warnings: [warning, ...parsed.warnings] };
    } catch {
      throw error;
    }
  }
}
