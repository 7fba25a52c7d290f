import type { Check } from "../../checks/issues.js";
import { reject } from "./answer.js";
import { bytes } from "./download.js";
import { decodedText } from "../../wire/charset.js";
import { own } from "../../wire/members.js";
import type { Answer, Reader, Step } from "../operation.js";
import type { Reading } from "./declared-headers.js";
import { mayBeMislabelled, readText } from "./response.js";
import { validated, type Parse } from "./validation.js";
import {
  covering,
  isJsonType,
  isStreamType,
  isTextType,
  mediaKindOf,
  OCTET_STREAM,
} from "../../wire/media-types.js";
import { essenceOf } from "../../wire/headers.js";

type Readers = Readonly<Record<string, Reader>>;

/** An operation's options, with an `accept` that their own type leaves out. */
export type Accepting<Options, MediaType> = {
  [Key in keyof Options as Exclude<Key, "accept">]: Options[Key];
} & { accept: MediaType };

/** Servers use the types of one family for one another. */
function familyOf(type: string): string | undefined {
  const kind = mediaKindOf(type);
  if (kind === "json" || kind === "lines") return kind;
  return /[/+-](xml|ya?ml)$/.exec(essenceOf(type))?.[1]?.replace("yml", "yaml");
}

/** Where any media type is declared, a server may send a string as JSON, in quotes. */
function unquoted(answer: Answer, body: string): string {
  const type = answer.headers.get("content-type") ?? "";
  if (!isJsonType(type) || !body.startsWith('"')) return body;
  try {
    return JSON.parse(body) as string;
  } catch {
    return body;
  }
}

export function text(check: Check): Reader {
  return async (answer) => {
    const body = await readText(answer, decodedText);
    return validated(answer, unquoted(answer, body), check);
  };
}

/** A text that stands for a number or a boolean. Its value is the first reading that fits, or else the first. */
export function textAs(check: Check, ...readings: Reading[]): Reader {
  const reader: Reader = async (answer) => {
    const body = unquoted(answer, await readText(answer, decodedText));
    answer.json = body.trim();
    const values = [
      ...readings.map((read) => read(answer.json!, check)),
      ["", "null"].includes(answer.json) ? null : undefined,
      body,
    ].filter((value) => value !== undefined);
    const index = values.findIndex((value) => check(value));
    return validated(answer, values[Math.max(index, 0)], check);
  };
  return Object.assign(reader, { readsScalar: true });
}

export function formAnswer(check: Check, parse: Parse): Reader {
  return async (answer) => {
    // Checks look there for the digits that a number has lost.
    answer.json = (await readText(answer)).trim();
    let value: unknown;
    try {
      value = parse(answer.json, check);
    } catch {
      reject(answer, "a form in UTF-8", "contentMediaType");
    }
    return validated(answer, value, check);
  };
}

/** The declared type that an answer is read as. `downloads` are those of `types` that are read as bytes. */
export function declaredTypeFor(
  types: readonly string[],
  downloads: readonly string[],
  headers: Headers,
): string | undefined {
  const actual = headers.get("content-type");
  if (!actual) return types[0];
  const family = familyOf(actual);
  const isAttachment = headers.has("content-disposition");
  const standsFor = (type: string): boolean => {
    const kind = mediaKindOf(type);
    if (actual.endsWith("/octet-stream"))
      return kind !== "json" && kind !== "events";
    // A file may have any type, but a page that is not sent as a file comes from a proxy or a login.
    if (type === OCTET_STREAM) return isAttachment || !/html/i.test(actual);
    if (downloads.includes(type)) return !isTextType(actual);
    const isPlain = actual.startsWith("text/plain");
    const isVague = isPlain || isJsonType(actual);
    return kind === "lines" ? isVague : kind === "form" && isPlain;
  };
  return (
    covering(types, actual) ??
    types.find((type) => family && familyOf(type) === family) ??
    types.find(standsFor)
  );
}

/** Adds a declared type's parameters, such as `version=2`, where a call asks for that type. */
export function acceptWith(parameters: Readonly<Record<string, string>>): Step {
  return ({ options: { accept }, headers }) => {
    if (accept && headers.get("accept") === accept && own(parameters, accept)) {
      headers.set("accept", `${accept}; ${parameters[accept]}`);
    }
  };
}

/** The readers of the types that the call asked for, on which its result's type relies. */
function askedOf(answer: Answer, readers: Readers): Readers | undefined {
  const { options, operation } = answer.request;
  const accept = options.accept ?? operation.accept ?? "application/json";
  const types = accept.split(", ").map((type) => type.split(";")[0]);
  const asked = Object.entries(readers).filter(([type]) =>
    types.includes(type),
  );
  return asked.length > 0 ? Object.fromEntries(asked) : undefined;
}

/** Reads a body by its actual `Content-Type`. `alternates` are read only for a call that asks for them. */
export function byType(readers: Readers, alternates?: Readers): Reader {
  return async (answer) => {
    const { headers } = answer;
    const allowed =
      (answer.ok && askedOf(answer, { ...readers, ...alternates })) || readers;
    const types = Object.keys(allowed);
    const downloads = types.filter((type) => allowed[type] === bytes);
    const type = declaredTypeFor(types, downloads, headers);
    if (type) return allowed[type]!(answer);
    const actual = headers.get("content-type")!;
    // A number or a boolean is written the same in JSON.
    const scalar = Object.values(allowed).find((one) => "readsScalar" in one);
    if (scalar && isJsonType(actual)) return scalar(answer);
    // A stream may never end.
    if (!answer.ok || !isStreamType(actual)) {
      const jsonType =
        mayBeMislabelled(answer, actual) && types.find(isJsonType);
      if (jsonType) return allowed[jsonType]!(answer);
      await readText(answer, decodedText);
    }
    return reject(
      answer,
      `the content-type ${types.join(" or ")}`,
      "contentType",
    );
  };
}
