// The kinds of bullet in Fern's lists. Each is told by its form, since the words may be translated.
import type { ListItem, PhrasingContent, RootContent } from "mdast";
import type { Page } from "../page.js";

interface Line {
  readonly item: ListItem;
  /** The Markdown of the bullet's first paragraph, on one line. */
  readonly text: string;
  /** The code span that it begins with, and the Markdown after that. */
  readonly code: string | undefined;
  readonly rest: string;
  readonly children: readonly Bullet[];
}

/** `` `name` (string, optional, nullable) — Description`` */
export interface Field extends Line {
  readonly kind: "field";
  readonly name: string;
  readonly type: string;
  readonly required: boolean;
  /** What follows `required` or `optional`, without the default. */
  readonly flags: readonly string[];
  readonly defaultText: string | undefined;
  readonly description: string | undefined;
}

/** ``Allowed values: `a`, `b` `` */
export interface Values extends Line {
  readonly kind: "values";
  /** Absent where the list is cut short or holds other text. */
  readonly values: readonly string[] | undefined;
}

/** `` `type`: `cat` (Cat)``: a variant of a discriminated union. */
export interface Tagged extends Line {
  readonly kind: "tagged";
  readonly property: string;
  readonly value: string;
  readonly title: string | undefined;
  readonly description: string | undefined;
}

/** A type, the label of a variant, or text that is not known. */
export interface Plain extends Line {
  readonly kind: "plain";
}

export type Bullet = Field | Values | Tagged | Plain;

/** Far deeper than any page that we know. It keeps the readers' recursion within the stack. */
const MAX_DEPTH = 50;

const FACTS = String.raw`^\((.+?),\s*(required|optional)\b(.*?)\)`;
/** Fern writes a long dash. The other separators come second, as a default may hold them. */
const FIELD_FORMS = [
  new RegExp(String.raw`${FACTS}(?:\s*—\s*(.*))?$`),
  new RegExp(String.raw`${FACTS}(?:\s*[-–:]+\s+(.*))?$`),
];
const DEFAULT = /,\s*default:\s?(.*?)(?=(?:, (?:nullable|deprecated))*$)/;

/** Takes the backslashes out of Markdown that stands for a name. */
export function unescaped(markdown: string): string {
  return markdown.replace(/\\([!-/:-@[-`{-~])/g, "$1");
}

function asField(line: Line): Field | undefined {
  const matches = FIELD_FORMS.flatMap((form) => {
    const match = form.exec(line.rest);
    return match ? [match] : [];
  });
  const match = matches.find((one) => one[4] !== undefined) ?? matches[0];
  if (line.code === undefined || !match) return undefined;
  const [, type = "", presence, tail = "", description] = match;
  return {
    ...line,
    kind: "field",
    name: line.code,
    type: unescaped(type),
    required: presence === "required",
    flags: tail
      .replace(DEFAULT, "")
      .split(/\s*,\s*/)
      .filter(Boolean),
    defaultText: DEFAULT.exec(tail)?.[1],
    description: description || undefined,
  };
}

function asTagged(line: Line): Tagged | undefined {
  const [, value, title, description] =
    /^:\s*`([^`]*)`(?:\s*\((.*?)\))?(?:\s*—\s*(.*))?$/.exec(line.rest) ?? [];
  if (line.code === undefined || value === undefined) return undefined;
  const property = line.code;
  return { ...line, kind: "tagged", property, value, title, description };
}

function asValues(
  line: Line,
  [label, ...rest]: readonly PhrasingContent[],
): Values | undefined {
  if (label?.type !== "text" || !/^[^:：]+[:：]\s*$/.test(label.value))
    return undefined;
  const values = rest.flatMap((node) =>
    node.type === "inlineCode" ? [node.value] : [],
  );
  if (values.length === 0) return undefined;
  const isWhole = rest.every((node, index) =>
    index % 2 === 0
      ? node.type === "inlineCode"
      : node.type === "text" && /^\s*[,、，]\s*$/.test(node.value),
  );
  return { ...line, kind: "values", values: isWhole ? values : undefined };
}

function bulletOf(page: Page, item: ListItem, depth: number): Bullet {
  const [head] = item.children;
  const inline = head?.type === "paragraph" ? head.children : [];
  const oneLine = (nodes: readonly PhrasingContent[]): string =>
    page.markdownOf(nodes).replace(/\s+/g, " ");
  const line: Line = {
    item,
    text: oneLine(inline),
    code: inline[0]?.type === "inlineCode" ? inline[0].value : undefined,
    rest: oneLine(inline.slice(1)),
    children: bulletsOf(page, item.children, depth + 1),
  };
  const field = asField(line);
  const more = proseOf(page, item.children.slice(1));
  if (field && more) {
    const description = [field.description, more].filter(Boolean).join("\n\n");
    return { ...field, description };
  }
  if (more) page.skip(item, "The text under this bullet");
  return (
    field ??
    asTagged(line) ??
    asValues(line, inline) ?? { ...line, kind: "plain" }
  );
}

/** The bullets of every list among some blocks. */
export function bulletsOf(
  page: Page,
  blocks: readonly RootContent[],
  depth = 0,
): Bullet[] {
  return blocks.flatMap((block) => {
    if (block.type !== "list") return [];
    if (depth < MAX_DEPTH)
      return block.children.map((item) => bulletOf(page, item, depth));
    page.skip(block, `A list that is nested more than ${MAX_DEPTH} deep`);
    return [];
  });
}

/** The Markdown of the blocks that are no lists. */
export function proseOf(
  page: Page,
  blocks: readonly RootContent[],
): string | undefined {
  const prose = blocks.filter(
    ({ type }) => type !== "list" && type !== "thematicBreak",
  );
  return (
    prose.map((block) => page.markdownOf([block])).join("\n\n") || undefined
  );
}

/** The value of a default or an example; `undefined` where it is not JSON. */
export function jsonValueOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
