import { isStream } from "../../../plan/outcomes.js";
import type { Content, Status } from "../../../model/api.js";
import type { Ledger } from "./ledger.js";
import { compareTypeParameters } from "./type-parameters.js";
import { pairBy } from "./pairing.js";
import type { OperationPlan } from "../../../plan/plan.js";
import type { Verdict } from "./change.js";
import { PLACE, siteAt, type Site } from "./sites.js";

/** One status of an operation, with one of its media types. */
interface Outcome {
  readonly status: Status;
  readonly success: boolean;
  readonly content?: Content;
}

function outcomesOf({ successes, failures }: OperationPlan): Outcome[] {
  return [...successes, ...failures].flatMap((response) => {
    const outcome = {
      status: response.status,
      success: successes.includes(response),
    };
    return response.contents.length === 0
      ? [outcome]
      : response.contents.map((content) => ({ ...outcome, content }));
  });
}

/** What the caller gets, whatever its schema. */
function deliveryOf({ content }: Outcome): string {
  if (!content) return "empty";
  if (content.format === "bytes") return "bytes";
  return isStream(content) ? "a stream" : "a value";
}

function endOf({ endMark }: Content): string {
  return endMark ? JSON.stringify(endMark) : "the end of the body";
}

export function compareResponses(
  pair: readonly [OperationPlan, OperationPlan],
  operation: string,
  ledger: Ledger,
): void {
  const subject = { kind: "function", name: operation } as const;
  const note = ledger.noteFor(subject, operation);
  const answerOf = ({ status }: Outcome): string =>
    PLACE.answer(pair[0], status);
  const statusOf = ({ status }: Outcome, verdict: Verdict): Site => ({
    ...siteAt("existence", PLACE.status(pair[0], status)),
    // A server that still sends it no longer compiles.
    impact: { request: "breaking", response: verdict },
  });
  const [before = [], after = []] = pair.map(outcomesOf);
  const fieldOf = ({ status, success, content }: Outcome): string => {
    const hasSiblings = [before, after].some(
      (side) => side.filter((other) => other.status === status).length > 1,
    );
    const media = hasSiblings && content ? ` ${content.mediaType}` : "";
    return `${success ? "response" : "error"}(${status}${media})`;
  };
  const compare = (old: Outcome, now: Outcome): void => {
    const [from, to] = [old, now].map(deliveryOf);
    const field = fieldOf(now);
    if (from !== to) {
      const verdict = old.content ? "breaking" : "compatible";
      note(
        verdict,
        field,
        `changed from ${from} to ${to}`,
        siteAt("existence", answerOf(old)),
        statusOf(old, "compatible"),
      );
    } else if (old.content && now.content) {
      const [ended, ends] = [old.content, now.content].map(endOf);
      if (to === "a stream" && ended !== ends) {
        const message = `ends at ${ends}, and no longer at ${ended}`;
        note(
          "caution",
          field,
          message,
          siteAt("call", PLACE.operation(pair[0])),
        );
      }
      const use = { direction: "response", operation } as const;
      const schemas = [old.content.schema, now.content.schema] as const;
      const items = to === "a stream" ? "[]" : "";
      ledger.compare(schemas, subject, field + items, use, [answerOf(old)]);
    }
  };

  const { pairs, removed, added } = pairBy(
    before,
    after,
    ({ status, content }) => `${status} ${content?.mediaType}`,
    (outcome) => `${outcome.status} ${deliveryOf(outcome)}`,
    ({ status }) => status,
    (outcome) => (outcome.success ? deliveryOf(outcome) : undefined),
    ({ success }) => success || undefined,
  );
  for (const [old, now] of pairs) {
    const field = fieldOf(now);
    if (old.status !== now.status) {
      note(
        "caution",
        field,
        `takes the place of status ${old.status}`,
        statusOf(old, "caution"),
      );
    }
    const [from, to] = [old, now].map(({ content }) => content?.mediaType);
    if (from && to && from !== to) {
      note(
        "compatible",
        field,
        `comes as ${to}, and no longer as ${from}`,
        siteAt("existence", answerOf(old)),
      );
    }
    // Only the media types of a success are asked for.
    if (now.success && old.content && now.content)
      compareTypeParameters(
        old.content,
        now.content,
        field,
        ledger.noteFor(
          subject,
          operation,
          siteAt("call", PLACE.operation(pair[0])),
        ),
      );
    compare(old, now);
  }

  const similarIn = (side: Outcome[], outcome: Outcome): Outcome[] =>
    side.filter(
      (other) =>
        (outcome.success ? other.success : other.status === outcome.status) &&
        deliveryOf(other) === deliveryOf(outcome),
    );
  for (const outcome of removed) {
    const isCovered =
      similarIn(after, outcome).length > 0 ||
      (outcome.success && !outcome.content);
    const verdict = isCovered ? "caution" : "breaking";
    note(
      verdict,
      fieldOf(outcome),
      "was removed",
      statusOf(outcome, verdict),
      ...(outcome.success && !isCovered
        ? [siteAt("existence", answerOf(outcome))]
        : []),
    );
  }
  for (const outcome of added) {
    if (outcome.content?.isAlternate) {
      note("compatible", fieldOf(outcome), "was added");
      continue;
    }
    const peers = similarIn(before, outcome);
    if (peers.length === 0) {
      // A new failure used to arrive as an "http" error. A new kind of result widens what the call returns.
      const widens =
        outcome.success && before.some((old) => old.success && old.content);
      const verdict = widens ? "breaking" : "caution";
      const places = outcome.success
        ? before.filter(({ success }) => success).map(answerOf)
        : [PLACE.status(pair[0])];
      note(verdict, fieldOf(outcome), "was added", {
        places,
        aspect: "value",
        impact: { request: "compatible", response: verdict },
      });
      continue;
    }
    note("compatible", fieldOf(outcome), "was added");
    // Callers were written for the bodies that were there before.
    const { versions } = ledger;
    const fingerprintOf = (one: Outcome, side: "before" | "after"): unknown =>
      one.content && versions.fingerprint(one.content.schema, side);
    const same = peers.find(
      (peer) =>
        fingerprintOf(peer, "before") === fingerprintOf(outcome, "after"),
    );
    compare(same ?? peers[0]!, outcome);
  }
}
