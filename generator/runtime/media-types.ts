import { covering } from "./bodies.js";
import type { Check } from "./issues.js";
import type { Answer, Reader } from "./operation.js";
import { readText, reject, validated } from "./response.js";

const BYTES = "application/octet-stream";

/** Types that servers use for one another. */
const FAMILIES = [
  /[/+]json\s*(;|$)/i,
  /[/+]xml\s*(;|$)/i,
  /[/+-]ya?ml\s*(;|$)/i,
  /ndjson|jsonl|json-lines/i,
];

function charsetOf(answer: Answer): string | undefined {
  const type = answer.details.headers.get("content-type") ?? "";
  try {
    return new TextDecoder(/;\s*charset="?([^\s";]+)/i.exec(type)?.[1])
      .encoding;
  } catch {
    // An unknown label is read as UTF-8, as `fetch` reads every text.
    return undefined;
  }
}

export function text(check: Check): Reader {
  return async (answer) =>
    validated(answer, await readText(answer, charsetOf(answer)), check);
}

function declaredFor(
  readers: Readonly<Record<string, Reader>>,
  headers: Headers,
): string | undefined {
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

/** Reads a body by its actual `Content-Type`. The call's `accept` leaves a success only that type. */
export function byType(readers: Readonly<Record<string, Reader>>): Reader {
  return async (answer) => {
    const { accept } = answer.options;
    const asked = answer.ok && accept && covering(readers, accept);
    const allowed = asked ? { [asked]: readers[asked]! } : readers;
    const type = declaredFor(allowed, answer.details.headers);

    if (type) return allowed[type]!(answer);
    await readText(answer, charsetOf(answer));
    return reject(
      answer,
      `the content-type ${Object.keys(allowed).join(" or ")}`,
    );
  };
}
