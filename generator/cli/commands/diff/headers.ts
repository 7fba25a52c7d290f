import { propertyAccess } from "../../../kit/text/literals.js";
import type {
  ApiResponse,
  ResponseHeader,
  Status,
} from "../../../model/api.js";
import type { OperationPlan } from "../../../plan/plan.js";
import type { Ledger } from "./ledger.js";
import { pairBy } from "./pairing.js";
import { HARMLESS, NARROWED } from "./change.js";
import { PLACE, siteAt, type Site } from "./sites.js";

type HeaderAt = ResponseHeader & { readonly status: Status };

/** The successes share one type of `declaredHeaders`, and so do the failures. */
const SIDES = [
  ["successes", "declaredHeaders"],
  ["failures", "error.declaredHeaders"],
] as const;

function headersOf(responses: readonly ApiResponse[]): HeaderAt[] {
  return responses.flatMap(({ status, headers = [] }) =>
    headers.map((header) => ({ ...header, status })),
  );
}

export function compareHeaders(
  pair: readonly [OperationPlan, OperationPlan],
  operation: string,
  ledger: Ledger,
): void {
  const subject = { kind: "function", name: operation } as const;
  const note = ledger.noteFor(subject, operation);
  const placeOf = ({ status, name }: HeaderAt): string =>
    PLACE.answerHeader(pair[0], status, name);
  const whole = (header: HeaderAt): Site =>
    siteAt("existence", placeOf(header));
  /** A server must send a header that is required. */
  const lacking = ({ status, name, required }: HeaderAt): Site => ({
    ...siteAt("addition", PLACE.answer(pair[0], status)),
    added: name.toLowerCase(),
    impact: required ? NARROWED : HARMLESS,
  });
  for (const [side, holder] of SIDES) {
    const fieldOf = ({ name }: HeaderAt): string =>
      holder + propertyAccess(name);
    const compare = (old: HeaderAt, now: HeaderAt): void => {
      const use = { direction: "response", operation } as const;
      ledger.compare([old.schema, now.schema], subject, fieldOf(now), use, [
        placeOf(old),
      ]);
    };
    const [before = [], after = []] = pair.map((one) => headersOf(one[side]));
    const { pairs, removed, added } = pairBy(
      before,
      after,
      ({ status, name }) => `${status} ${name}`,
      ({ name }) => name,
    );
    for (const [old, now] of pairs) {
      compare(old, now);
      if (old.required === now.required) continue;
      // Its type has `undefined` either way, but a caller may have counted on it.
      if (now.required)
        note("compatible", fieldOf(now), "is now required", lacking(now));
      else
        note("caution", fieldOf(now), "is now optional", {
          ...whole(old),
          impact: { request: "compatible", response: "caution" },
        });
    }
    for (const header of removed) {
      if (after.some(({ name }) => name === header.name)) {
        note(
          "caution",
          fieldOf(header),
          `no longer comes with status ${header.status}`,
          whole(header),
        );
      } else note("breaking", fieldOf(header), "was removed", whole(header));
    }
    for (const header of added) {
      const peer = before.find(({ name }) => name === header.name);
      if (peer) compare(peer, header);
      else note("compatible", fieldOf(header), "was added", lacking(header));
    }
  }
}
