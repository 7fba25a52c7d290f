import type { Check, Issue } from "../../checks/issues.js";
import { charsetIn } from "../../wire/header-values.js";
import {
  chooseReading,
  convert,
  Typed,
  type RawMembers,
} from "../parameters/convert.js";
import type { Encoding, Encodings } from "../endpoint.js";
import { embeddedJsonValue } from "./json.js";
import type { BodyPart } from "./multipart.js";
import {
  allows,
  branchesOf,
  declaredKeys,
  isPlainValue,
  itemBranches,
  memberOutline,
  type Outline,
} from "../parameters/outline.js";
import { baseName, bracketKeys, type Pair } from "../parameters/pairs.js";
import type { Decode } from "../parameters/percent-encoding.js";
import {
  exactText,
  lossyText,
  MALFORMED_TEXT,
  type Strictness,
} from "./strictness.js";
import {
  explodedPairs,
  explodesByDefault,
  pairNames,
  pairReadings,
  type Field,
} from "../parameters/styles.js";
import { mediaKindOf } from "../../wire/media-types.js";

/** What a form or a multipart body holds. */
export interface FormRules {
  readonly outline?: Outline;
  readonly encodings?: Encodings;
}

/** The field that a pair belongs to: `a[b]` is part of `a`, unless a field has that very name. */
function fieldName(name: string, declared: readonly string[]): string {
  return declared.includes(name) ? name : baseName(name);
}

/** What a pair's value may be, which for `a[b]` is what `a` allows under `b`. */
function pairOutline(
  outline: Outline,
  name: string,
  declared: readonly string[],
): Outline {
  const field = fieldName(name, declared);
  return bracketKeys(name.slice(field.length), 0).reduce<Outline>(
    (holder, key) =>
      allows(holder, "array")
        ? { type: "union", members: itemBranches(holder) }
        : memberOutline(holder, key),
    memberOutline(outline, field),
  );
}

/** A field that is JSON. A list is sent as one pair for each item, or whole. */
function jsonField(
  pairs: readonly Pair[],
  { outline, decode }: Field,
  check: Check,
): Typed | undefined {
  const texts = pairs.map(([, sent]) =>
    typeof sent === "string" ? decode(sent) : "",
  );
  const asList = allows(outline, "array") ? [`[${texts.join(",")}]`] : [];
  const values = [...asList, ...(texts.length === 1 ? texts : [])]
    .map((text) => embeddedJsonValue(text, check))
    .filter((value) => value !== undefined);
  const valid = values.filter((value) => check(value));
  return values.length > 0 ? new Typed([...valid, ...values][0]) : undefined;
}

/** The value of a form, from its pairs. */
export function formValue(
  pairs: readonly Pair[],
  { outline = "unknown", encodings = {} }: FormRules,
  decode: Decode,
): unknown {
  const declared = declaredKeys(outline);
  const unread = new Map<string, Pair[]>();
  for (const pair of pairs) {
    const name = fieldName(pair[0], declared);
    if (!unread.has(name)) unread.set(name, []);
    unread.get(name)!.push(pair);
  }

  const fieldOf = (name: string): Field & Encoding => {
    const encoding = Object.hasOwn(encodings, name) ? encodings[name]! : {};
    const { style = "form", explode = explodesByDefault(style) } = encoding;
    return {
      ...encoding,
      name,
      style,
      explode,
      decode,
      outline: memberOutline(outline, name),
    };
  };
  const takenNames = (own: string): string[] =>
    declared.flatMap((name) =>
      name === own ? name : pairNames(fieldOf(name)),
    );

  const members: RawMembers = new Map();
  for (const name of new Set([...declared, ...unread.keys()])) {
    const field = fieldOf(name);
    let own = unread.get(name);
    // A field with no pair of its own may be an exploded object, whose members look like undeclared fields.
    if (!own && declared.includes(name) && allows(field.outline, "object")) {
      const undeclared = [...unread].flatMap(([key, some]) =>
        declared.includes(key) ? [] : some,
      );
      own = explodedPairs(undeclared, field, takenNames(name));
      for (const [key] of own) unread.delete(baseName(key));
    }
    if (!own?.length) continue;
    // This is how a browser sends a number input that was left empty.
    const isBlank = own.length === 1 && own[0]![1] === "";
    if (isBlank && branchesOf(field.outline).every(isPlainValue)) continue;
    const raw =
      (field.json && jsonField(own, field, field.json)) ??
      chooseReading(pairReadings(own, field, declared), field.outline);
    if (raw !== undefined) members.set(name, raw);
  }
  return convert(members, outline);
}

function mayBeFile(outline: Outline): boolean {
  return itemBranches(outline).some(
    (branch) => branch === "Blob" || branch === "unknown",
  );
}

/** The field's type decides between a file and text. Only where it allows both does the part. */
function isFilePart(
  { fileName, contentType = "text/plain" }: BodyPart,
  outline: Outline,
): boolean {
  return (
    itemBranches(outline).every((branch) => branch === "Blob") ||
    (mayBeFile(outline) &&
      (fileName !== undefined ||
        !["text", "json"].includes(mediaKindOf(contentType))))
  );
}

/** The field of the form that has this part as its file, or as one of its files. */
export function fileFieldOf(
  part: BodyPart,
  { outline = "unknown" }: FormRules,
): string | undefined {
  const field = fieldName(part.name, declaredKeys(outline));
  return isFilePart(part, memberOutline(outline, field)) ? field : undefined;
}

export function fileOfPart({
  fileName,
  contentType = "text/plain",
  bytes,
}: BodyPart): File {
  return new File([bytes], fileName || "blob", { type: contentType });
}

function partValue(
  part: BodyPart,
  outline: Outline,
  usualCharset: string | undefined,
): string | File | undefined {
  if (isFilePart(part, outline)) return fileOfPart(part);
  const text = exactText(
    part.bytes,
    charsetIn(part.contentType ?? "") ?? usualCharset,
  );
  return text ?? (mayBeFile(outline) ? fileOfPart(part) : undefined);
}

/** The parts of a multipart body, as pairs. Those that should be text and are not are added to `issues`. */
export function partPairs(
  parts: readonly BodyPart[],
  { outline = "unknown" }: FormRules,
  strictness: Strictness,
  issues: Issue[],
): Pair[] {
  const declared = declaredKeys(outline);
  // RFC 7578, 4.6.
  const charsetPart = parts.find(({ name }) => name === "_charset_");
  const charset = charsetPart && exactText(charsetPart.bytes);
  return parts.flatMap((part): Pair[] => {
    const { name, fileName, bytes } = part;
    // This is how a browser sends a file input that was left empty.
    if (fileName === "" && bytes.length === 0) return [];
    const value =
      partValue(part, pairOutline(outline, name, declared), charset) ??
      lossyText(bytes, strictness);
    if (value !== undefined) return [[name, value]];
    issues.push({ ...MALFORMED_TEXT, path: [name] });
    return [];
  });
}
