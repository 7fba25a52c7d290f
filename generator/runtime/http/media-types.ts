import type { Check } from "../checks/issues.js";
import { reject } from "./answer.js";
import { covering } from "./bodies.js";
import type { Answer, Reader } from "./operation.js";
import { readText } from "./response.js";
import { validated } from "./validation.js";

type Readers = Readonly<Record<string, Reader>>;

/** An operation's options, with an `accept` that their own type leaves out. */
export type Accepting<Options, MediaType> = {
  [Key in keyof Options as Exclude<Key, "accept">]: Options[Key];
} & { accept: MediaType };

const BYTES = "application/octet-stream";

const CHARSET = /;\s*charset="?([^\s";]+)/i;

const STREAM = /event-stream|ndjson|jsonl|json-lines|json-seq/i;

/** Types that servers use for one another. */
const FAMILIES = [
  /[/+]json\s*(;|$)/i,
  /[/+]xml\s*(;|$)/i,
  /[/+-]ya?ml\s*(;|$)/i,
  /ndjson|jsonl|json-lines/i,
];

function charsetOf(answer: Answer): string | undefined {
  const type = answer.headers.get("content-type") ?? "";
  try {
    return new TextDecoder(CHARSET.exec(type)?.[1]).encoding;
  } catch {
    // An unknown label is read as UTF-8, as `fetch` reads every text.
    return undefined;
  }
}

export function text(check: Check): Reader {
  return async (answer) =>
    validated(answer, await readText(answer, charsetOf(answer)), check);
}

function declaredFor(readers: Readers, headers: Headers): string | undefined {
  const types = Object.keys(readers);
  const actual = headers.get("content-type");
  if (!actual) return types[0];
  const family = FAMILIES.find((pattern) => pattern.test(actual));
  // A file may have any type, but a page that is not sent as a file comes from a proxy or a login.
  const isFile = !/html/i.test(actual) || headers.has("content-disposition");
  return (
    covering(readers, actual) ??
    types.find((type) => family?.test(type)) ??
    types.find((type) =>
      actual.endsWith("/octet-stream")
        ? !/json|event-stream/.test(type)
        : type === BYTES && isFile,
    )
  );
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
    const type = declaredFor(allowed, headers);
    if (type) return allowed[type]!(answer);
    // A stream may never end.
    if (!answer.ok || !STREAM.test(headers.get("content-type")!)) {
      await readText(answer, charsetOf(answer));
    }
    return reject(
      answer,
      `the content-type ${Object.keys(allowed).join(" or ")}`,
    );
  };
}
