import type { Check } from "../checks/issues.js";
import { chooseReading, convert, Typed, type RawMembers } from "./convert.js";
import type { Encodings } from "./endpoint.js";
import { embeddedJsonValue } from "./json.js";
import {
  allows,
  declaredKeys,
  memberOutline,
  takesFiles,
  type Outline,
} from "./outline.js";
import { baseName, type Pair } from "./pairs.js";
import type { Decode } from "./percent-encoding.js";
import {
  explodedPairs,
  explodesByDefault,
  pairReadings,
  type Field,
} from "./styles.js";

/** What a form or a multipart body holds. */
export interface FormRules {
  readonly outline?: Outline;
  readonly encodings?: Encodings;
}

/** The field that a pair belongs to: `a[b]` is part of `a`, unless a field has that very name. */
function fieldName(name: string, declared: readonly string[]): string {
  return declared.includes(name) ? name : baseName(name);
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

  const members: RawMembers = new Map();
  for (const name of new Set([...declared, ...unread.keys()])) {
    const encoding = Object.hasOwn(encodings, name) ? encodings[name]! : {};
    const {
      style = "form",
      explode = explodesByDefault(style),
      json,
    } = encoding;
    const field = {
      name,
      style,
      explode,
      decode,
      outline: memberOutline(outline, name),
    };
    let own = unread.get(name);
    // A field with no pair of its own may be an exploded object, whose members look like undeclared fields.
    if (!own && declared.includes(name) && allows(field.outline, "object")) {
      const undeclared = [...unread].flatMap(([key, some]) =>
        declared.includes(key) ? [] : some,
      );
      own = explodedPairs(undeclared, field, declared);
      for (const [key] of own) unread.delete(baseName(key));
    }
    if (!own?.length) continue;
    const raw =
      (json && jsonField(own, field, json)) ??
      chooseReading(pairReadings(own, field, declared), field.outline);
    if (raw !== undefined) members.set(name, raw);
  }
  return convert(members, outline);
}

/** The parts of a multipart body. A part with a file name is text all the same, unless its field takes a file. */
export function partsOf(
  form: FormData,
  { outline = "unknown" }: FormRules,
): Promise<Pair[]> {
  const declared = declaredKeys(outline);
  const parts: Pair[] = [];
  form.forEach((part, name) => parts.push([name, part]));
  return Promise.all(
    parts.map(async ([name, part]): Promise<Pair> => {
      const isRead =
        typeof part === "string" ||
        takesFiles(memberOutline(outline, fieldName(name, declared)));
      return [name, isRead ? part : await part.text()];
    }),
  );
}
