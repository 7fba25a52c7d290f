// Adds actions to the text of an overlay. What a person wrote there stays as it is.
import {
  isSeq,
  parseDocument,
  stringify,
  type ParsedNode,
  type YAMLSeq,
} from "yaml";
import { UsageError } from "../../../terminal/usage-error.js";

const YAML_STYLE = {
  lineWidth: 0,
  aliasDuplicateObjects: false,
  compat: "yaml-1.1",
} as const;

/** The text of an overlay that does nothing yet. */
export function emptyOverlay(path: string, title: string): string {
  const overlay = {
    overlay: "1.0.0",
    info: { title, version: "1" },
    actions: [],
  };
  return /\.json$/i.test(path)
    ? `${JSON.stringify(overlay, undefined, 2)}\n`
    : stringify(overlay, YAML_STYLE);
}

function indented(text: string, indent: string): string {
  return text.replace(/^(?=.)/gm, indent);
}

/** Adds to a list in brackets. JSON is valid there in YAML too. */
function appendInBrackets(
  text: string,
  list: YAMLSeq.Parsed,
  actions: readonly object[],
): string {
  const last = list.items.at(-1);
  const offset = last?.range[1] ?? list.range[0] + 1;
  const unit = /^[ \t]+(?=\S)/m.exec(text)?.[0] ?? "  ";
  const items = actions
    .map((action) =>
      indented(JSON.stringify(action, undefined, unit), unit + unit),
    )
    .join(",\n");
  const added = last ? `,\n${items}` : `\n${items}\n${unit}`;
  return text.slice(0, offset) + added + text.slice(offset);
}

function append(text: string, actions: readonly object[]): string {
  // JSON is read as the YAML that it also is, which gives the list's place in the text.
  const list = parseDocument(text).get("actions", true) as ParsedNode;
  if (!isSeq(list))
    throw new UsageError(
      "Write the overlay's `actions` as a list, not as an alias.",
    );
  const [start, end] = list.range;
  const beforeList = text.slice(text.lastIndexOf("\n", start) + 1, start);
  const block = stringify(actions, YAML_STYLE);
  if (!list.flow) {
    const head = text.slice(0, end).replace(/(?<!\n)$/, "\n");
    return (
      head + indented(block, " ".repeat(beforeList.length)) + text.slice(end)
    );
  }
  if (list.items.length > 0 || !/^actions:\s*$/.test(beforeList))
    return appendInBrackets(text, list, actions);
  const [restOfLine] = /^.*\n?/.exec(text.slice(end))!;
  const head = text.slice(0, start).trimEnd() + restOfLine.trimEnd();
  return `${head}\n${indented(block, "  ")}${text.slice(end + restOfLine.length)}`;
}

/** Keeps the text's byte-order mark and line ends. */
export function appendActions(
  text: string,
  actions: readonly object[],
): string {
  if (actions.length === 0) return text;
  const mark = text.startsWith("\ufeff") ? "\ufeff" : "";
  const longer = append(
    text.slice(mark.length).replaceAll("\r\n", "\n"),
    actions,
  );
  return (
    mark + (text.includes("\r\n") ? longer.replaceAll("\n", "\r\n") : longer)
  );
}
