// Joins a change with what the code does where it lies.
import type { OperationPlan } from "../../../plan/plan.js";
import { canonical } from "../../../runtime/checks/equality.js";
import {
  worstOf,
  type Change,
  type Direction,
  type Verdict,
} from "../diff/change.js";
import type { Evidence } from "../diff/ledger.js";
import type { Use } from "../diff/uses.js";
import type { Aspect, Site } from "../diff/sites.js";
import type { Touch, Touches } from "./touches.js";

/** What code must do at a site to meet its change. */
const MET_BY: Record<Aspect, readonly Touch["kind"][]> = {
  name: ["mention"],
  call: ["call"],
  existence: ["mention", "read", "write"],
  value: ["read", "write", "compare"],
  constraint: ["read", "write"],
  literals: ["write", "compare"],
  required: ["read", "omit"],
  default: ["read", "omit"],
  addition: ["build"],
};

function meets(touch: Touch, site: Site): boolean {
  // What is read out of sight may be compared there too.
  if (site.aspect === "literals" && touch.kind === "read")
    return touch.doubt !== undefined;
  if (!MET_BY[site.aspect].includes(touch.kind)) return false;
  switch (touch.kind) {
    case "write":
      return (
        !site.admits || !touch.valuesAt(site.depth ?? 0).every(site.admits)
      );
    case "build":
      return !touch.has(site.added!);
    case "compare":
      return (site.lost ?? []).some(
        (value) => canonical(value) === canonical(touch.value),
      );
    default:
      return true;
  }
}

/** Whoever writes a value is judged as one who sends a request, and whoever reads it as one who gets a response. */
function sideOf({ kind }: Touch): Direction {
  return kind === "read" || kind === "compare" ? "response" : "request";
}

/** A change that holds for some operations only may miss a value that is not known to be theirs. */
function doubted(touch: Touch, { isBorrowed }: Site): Touch {
  return isBorrowed && !touch.doubt && !touch.operations?.()
    ? { ...touch, doubt: "shared" }
    : touch;
}

export class Judge {
  private readonly touches: Touches;
  private readonly oldOperations: ReadonlyMap<string, OperationPlan>;

  /** `oldOperations` are by the names that changes give them. */
  constructor(
    touches: Touches,
    oldOperations: ReadonlyMap<string, OperationPlan>,
  ) {
    this.touches = touches;
    this.oldOperations = oldOperations;
  }

  /**
   * What a change touches, and its verdict for that code. A type and its shape for requests share their properties:
   * `twin` is the evidence of the same change in the other one.
   */
  judge(
    change: Change,
    evidence: Evidence,
    twin: Evidence = new Map(),
  ): { verdict: Verdict; touches: Touch[] } {
    const effects = [...evidence].flatMap(([site, uses]) =>
      site.places
        .flatMap((place) => this.touches.at(place))
        .filter((touch) => meets(touch, site))
        .filter(
          (touch) =>
            this.isOnWire(touch, site, uses) ||
            ![...twin].some((one) => this.isOnWire(touch, ...one)),
        )
        .map((touch) => ({
          touch: doubted(touch, site),
          effect: this.effectOf(touch, site, uses),
        })),
    );
    const harmed = effects.filter(
      ({ effect }) => effect && effect !== "compatible",
    );
    const met = effects.filter(
      ({ touch, effect }) => effect && !touch.doubt && touch.kind !== "build",
    );
    const listed =
      harmed.length > 0 || change.verdict !== "compatible" ? harmed : met;
    const touches = listed.map(({ touch }) => touch);
    const files = new Set(
      touches.flatMap(({ node, isFallback }) =>
        isFallback ? [] : node.getSourceFile(),
      ),
    );
    return {
      verdict: worstOf([
        change.verdict,
        ...listed.map(({ effect }) => effect!),
      ]),
      touches: touches.filter(
        ({ node, isFallback }) =>
          !isFallback || !files.has(node.getSourceFile()),
      ),
    };
  }

  /** Absent where the touch has nothing to do with the change. */
  private effectOf(
    touch: Touch,
    site: Site,
    uses: readonly Partial<Use>[],
  ): Verdict | undefined {
    const side = sideOf(touch);
    const effect = site.impact![side];
    const isOnWire = this.isOnWire(touch, site, uses);
    if (site.aspect === "default") {
      if (!isOnWire || !uses.some(({ direction }) => direction === "request"))
        return undefined;
      // A handler is given the default, and one who reads a call's result is not.
      return touch.kind === "omit" || !touch.operations?.()
        ? site.impact!.request
        : undefined;
    }
    if (touch.doubt === "keys") return "caution";
    if (isOnWire || touch.kind === "mention" || touch.kind === "call")
      return site.isBorrowed && !isOnWire ? undefined : effect;
    if (site.isBorrowed) return undefined;
    if (touch.doubt === "check")
      return effect === "breaking" ? "caution" : effect;
    // Off the wire, only what the compiler sees counts.
    const isUnseen =
      site.aspect === "constraint" ||
      (touch.doubt && touch.doubt !== "lookalike");
    return isUnseen ? undefined : effect;
  }

  /** Whether the code sends or receives the value in a way that leads to the site. */
  private isOnWire(
    touch: Touch,
    site: Site,
    uses: readonly Partial<Use>[],
  ): boolean {
    const side = sideOf(touch);
    const own = site.isBorrowed ? touch.operations?.() : undefined;
    return uses.some(({ direction, operation: name, webhook }) => {
      if (webhook !== undefined)
        return (
          side === "response" &&
          this.touches.webhooks.has(webhook) &&
          !own?.size
        );
      const operation =
        name === undefined ? undefined : this.oldOperations.get(name);
      if (!operation) return uses.every((use) => !use.direction);
      if (own && !own.has(operation)) return false;
      const { client, server } = this.touches.roles;
      if (!direction) return client.has(operation) || server.has(operation);
      return (direction === side ? client : server).has(operation);
    });
  }
}
