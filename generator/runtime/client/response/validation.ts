// Every body and every item of a stream passes through here, to be parsed and held to its schema.
import { onWire } from "../../checks/codec.js";
import { findingsOf, type Finding } from "../../checks/findings.js";
import { membersAsSent, withSource } from "../../checks/rounded.js";
import { asResponse, type Check } from "../../checks/walk.js";
import { defer } from "../../drift/defer.js";
import { invalidResponse, mismatchError, reject } from "./answer.js";
import { driftModeOf, noteDrift } from "./drift.js";
import type { Answer } from "../operation.js";

const DEFERRED = "The rest of the answer can be read: see driftOf";

/** Parses JSON. It gets the check so that it can decode scalars and rename keys. */
export type Parse = (text: string, check: Check) => unknown;

/** The value of a JSON text, which is not yet validated. */
export function parsed(
  answer: Answer,
  text: string,
  check: Check,
  parse?: Parse,
): unknown {
  answer.json = text;
  try {
    return parse ? parse(text, check) : JSON.parse(text);
  } catch {
    return reject(answer, "JSON", text ? "contentMediaType" : "required");
  }
}

/** Whether a fault shows that the body is another thing than the schema speaks of. */
function isOfWhole(answer: Answer, { steps, keyword }: Finding): boolean {
  // An undeclared status only borrows the schema of another.
  const isStranger =
    answer.isUndeclared && steps.length === 1 && keyword === "required";
  return steps.length === 0 || isStranger;
}

/** The value that the caller gets. One that fits is checked once, and not touched. */
export function validated(
  answer: Answer,
  value: unknown,
  check: Check,
): unknown {
  if (answer.isGarbled) {
    const expectation = "text in UTF-8, or in the charset that it names";
    reject(answer, expectation, "contentEncoding");
  }
  const { json = "" } = answer;
  const find = (isThorough: boolean): Finding[] =>
    withSource(
      () => json,
      () => asResponse(true, () => findingsOf(check, value, isThorough)),
    );
  const mode = driftModeOf(answer);
  const findings = find(mode !== "reject");
  if (findings.length === 0) return value;
  noteDrift(answer, () =>
    (mode === "reject" ? find(true) : findings).map((one) =>
      onWire(check, one),
    ),
  );
  if (mode === "pass" && answer.ok) return value;
  if (mode === "reject") throw mismatchError(answer, findings);
  const wrong = findings.filter(({ breaksType }) => breaksType);
  const ofWhole = wrong.filter((finding) => isOfWhole(answer, finding));
  if (ofWhole.length > 0) throw mismatchError(answer, ofWhole);
  if (mode === "pass") return value;
  // The answer's text moves on with each item of a stream.
  const asItCame = { ...answer };
  const sentAt = membersAsSent(json);
  for (const finding of wrong)
    defer(finding, onWire(check, finding), sentAt, () =>
      invalidResponse(asItCame, [finding], DEFERRED),
    );
  return value;
}

export function validatedJson(
  answer: Answer,
  text: string,
  check: Check,
  parse?: Parse,
): unknown {
  return validated(answer, parsed(answer, text, check, parse), check);
}
