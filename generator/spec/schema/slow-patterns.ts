// Finds the patterns on which a backtracking engine can take more than linear time.
import { createRequire } from "node:module";
import type { Api } from "../../model/api.js";
import type { Schema } from "../../model/schema.js";
import { usedSchemas } from "../../model/uses.js";
import { holdsWithin } from "../../model/inventory.js";
import {
  parsePattern,
  type PatternPart,
} from "../../runtime/checks/pattern-syntax.js";
import type { Report } from "../../support/diagnostics/diagnostic.js";
import type { Location } from "../../support/diagnostics/location.js";

/** `"linear"` is slow in an engine, and is matched by the runtime instead. `"slow"` cannot be. */
export type Pace = "quick" | "linear" | "slow";

/** The library stops by its steps and never by the clock, so every machine generates the same code. */
const ANALYSIS = { maxSteps: 1000, timeout: Infinity };
/** With so few ways to match, a pattern needs no analysis. An IPv4 address has 625. */
const FEW_WAYS = { anchored: 1000, unanchored: 50 };
/** What the runtime's matcher can take. It gives each assertion a bit. */
const MOST = { liveNodes: 1000, nodes: 200_000, assertions: 31 };

function partsOf(part: PatternPart): readonly PatternPart[] {
  if (part.kind === "choice") return part.options.flat();
  return "body" in part ? [part.body] : [];
}

function allWithin(part: PatternPart): PatternPart[] {
  return [part, ...partsOf(part).flatMap(allWithin)];
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

/** An upper bound. */
function waysOf(part: PatternPart): number {
  if (part.kind === "choice")
    return sum(
      part.options.map((parts) =>
        parts.reduce((ways, one) => ways * waysOf(one), 1),
      ),
    );
  if (part.kind === "lookaround") return waysOf(part.body);
  if (part.kind !== "repeat") return 1;
  const { body, min, max } = part;
  return max === Infinity ? max : (max - min + 1) * waysOf(body) ** max;
}

/** The size of the automaton. Of the optional copies of one character, only one is live at a time. */
function nodesOf(part: PatternPart, onlyLive: boolean): number {
  const inner = sum(partsOf(part).map((one) => nodesOf(one, onlyLive)));
  if (part.kind !== "repeat") return inner + 1;
  const { body, min, max } = part;
  const isOneCopy = max === Infinity || (onlyLive && body.kind === "character");
  return inner * (isOneCopy ? min + 1 : max) + 1;
}

/** The assertions that open each option with `^`, and so are tried once. */
function openingsOf(root: PatternPart): PatternPart[][] {
  return (root.kind === "choice" ? root.options : []).map((parts) => {
    const [first] = parts;
    if (first?.kind !== "edge" || first.source !== "^") return [];
    const end = parts.findIndex(
      ({ kind }) => kind !== "edge" && kind !== "lookaround",
    );
    return parts.slice(0, end === -1 ? undefined : end);
  });
}

function isQuick({ source, unicode }: RegExp, root: PatternPart): boolean {
  const openings = openingsOf(root);
  const isAnchored = openings.every((opening) => opening.length > 0);
  if (waysOf(root) <= FEW_WAYS[isAnchored ? "anchored" : "unanchored"])
    return true;
  // The library does not count how often a lookaround reads the text again, as in `^((?!.*x).)*$`.
  const rereads = (part: PatternPart): boolean =>
    part.kind === "lookaround" &&
    waysOf(part) === Infinity &&
    !openings.flat().includes(part);
  if (allWithin(root).some(rereads)) return false;
  const { isSafePattern } = createRequire(import.meta.url)(
    "redos-detector",
  ) as typeof import("redos-detector");
  try {
    return isSafePattern(source, { ...ANALYSIS, unicode }).safe;
  } catch {
    // Its parser does not know all that engines take.
    return false;
  }
}

function hasLinearForm(root: PatternPart): boolean {
  const kinds = allWithin(root).map(({ kind }) => kind);
  return (
    !kinds.includes("opaque") &&
    kinds.filter((kind) => kind === "edge" || kind === "lookaround").length <=
      MOST.assertions &&
    nodesOf(root, true) <= MOST.liveNodes &&
    nodesOf(root, false) <= MOST.nodes
  );
}

const paces = new Map<string, Pace>();

export function paceOf(pattern: RegExp): Pace {
  let pace = paces.get(String(pattern));
  if (pace) return pace;
  const root = parsePattern(pattern);
  if (isQuick(pattern, root)) pace = "quick";
  else pace = hasLinearForm(root) ? "linear" : "slow";
  paces.set(String(pattern), pace);
  return pace;
}

function patternsOf(schema: Schema): (RegExp | undefined)[] {
  if (schema.kind === "string") return [schema.pattern];
  return schema.kind === "object"
    ? schema.patterns.map(({ pattern }) => pattern)
    : [];
}

/** Anyone can send a request, so with handlers a slow pattern that checks one is an error. */
export function reportSlowPatterns(
  slow: ReadonlyMap<RegExp, Location>,
  api: Api,
  hasHandlers: boolean,
  report: Report,
): void {
  for (const [pattern, at] of slow) {
    const isError =
      hasHandlers &&
      usedSchemas(api, ({ role }) => role !== "response").some(
        holdsWithin(api.definitions, (schema) =>
          patternsOf(schema).includes(pattern),
        ),
      );
    report({
      code: "slow-pattern",
      at,
      message: `This pattern can take very long on some texts${isError ? ", so one request could halt the server" : ""}. It has a back-reference or is too large, so it cannot be matched in linear time.`,
      mend: "Write it without back-references and large counts, or remove it with an overlay and check the value in your own code.",
      isError,
    });
  }
}
