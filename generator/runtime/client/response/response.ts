import type { Check } from "../../checks/issues.js";
import { decodedData } from "../../wire/charset.js";
import { concat } from "../../wire/line-splitter.js";
import { networkError, reject, rejectSize } from "./answer.js";
import type { Answer, Reader } from "../operation.js";
import { secretsOf } from "../request/sent-secrets.js";
import { maskBody } from "../secrets.js";
import { validatedJson, type Parse } from "./validation.js";
import { isJsonType } from "../../wire/media-types.js";
import { driftModeOf, looseValueOf, noteDrift } from "./drift.js";
import { rootFinding } from "../../checks/findings.js";
import { asResponse } from "../../checks/walk.js";

/** 128 MiB. */
const DEFAULT_MAX_RESPONSE_BYTES = 134_217_728;

export function sizeLimitOf({ request }: Answer): number {
  return request.client.maxResponseBytes ?? DEFAULT_MAX_RESPONSE_BYTES;
}

/** Reads the whole body, and stops as soon as it passes the limit. */
export async function readChunks(
  answer: Answer,
  limit = sizeLimitOf(answer),
): Promise<Uint8Array[]> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  while (true) {
    const chunk = await answer.body.read().catch((cause) => {
      throw networkError(answer.request, cause);
    });
    if (!chunk) return chunks;
    size += chunk.length;
    if (size > limit) rejectSize(answer, "at most maxResponseBytes", limit);
    chunks.push(chunk);
  }
}

/** A success is read as it came. A failure ends up in an error, so the credentials in it are masked. */
export async function readText(
  answer: Answer,
  decode: typeof decodedData = decodedData,
): Promise<string> {
  const chunks = await readChunks(answer);
  const size = chunks.reduce((sum, { length }) => sum + length, 0);
  const bytes = chunks.length === 1 ? chunks[0]! : concat(chunks, size);
  const type = answer.headers.get("content-type") ?? "";
  const { text, isGarbled } = decode(bytes, type);
  answer.text = text;
  answer.isGarbled = isGarbled;
  answer.wasRead = true;
  return answer.ok ? text : maskBody(text, secretsOf(answer.request));
}

/** Whether an answer of this type is tried as the JSON that is declared. A page comes from a proxy or a login. */
export function mayBeMislabelled(answer: Answer, type: string): boolean {
  return driftModeOf(answer) !== "reject" && !/html/i.test(type);
}

export function isFittingJson(
  text: string,
  check: Check,
  parse?: Parse,
): boolean {
  try {
    const value: unknown = parse ? parse(text, check) : JSON.parse(text);
    return asResponse(true, () => check(value));
  } catch {
    return false;
  }
}

/** JSON under another label is drift. Unless that is rejected, a body that fits its schema is still delivered. */
export function json(check: Check, parse?: Parse): Reader {
  return async (answer) => {
    const text = await readText(answer);
    const type = answer.headers.get("content-type");
    if (type !== null && !isJsonType(type)) {
      const expectation = "a JSON content-type";
      if (!mayBeMislabelled(answer, type) || !isFittingJson(text, check, parse))
        reject(answer, expectation, "contentType");
      noteDrift(answer, () => [
        rootFinding(expectation, "contentType", looseValueOf(text)),
      ]);
    }
    return validatedJson(answer, text, check, parse);
  };
}

/** JSON that the spec declares under a type that does not say so, such as `text/plain`. */
export function unlabelledJson(check: Check, parse?: Parse): Reader {
  return async (answer) =>
    validatedJson(answer, await readText(answer), check, parse);
}

/** No body is declared. That of a failure is still kept as text, since it may say why. */
export async function empty(answer: Answer): Promise<undefined> {
  if (!answer.ok) await readText(answer);
}
