// An engine tries a pattern's ways one after another, which for some patterns takes minutes on a short text.
// This reads each character once, and gives the same verdict.
import {
  automatonOf,
  type Automaton,
  type PatternAssertion,
} from "./automaton.js";
import { parsePattern, type PatternPart } from "./pattern-syntax.js";

/** The nodes that wait for a character. */
interface ScanState {
  readonly waiting: readonly number[];
  readonly isMatch: boolean;
  /** The states that have followed, by the character and the assertions that held. */
  readonly after?: Map<number, ScanState>;
}

/** Characters that a pattern cannot tell apart. */
interface CharacterKind {
  readonly id: number;
  readonly verdicts: readonly boolean[];
}

const CODE_POINT_COUNT = 0x110000;
/** Some patterns have more states than could be kept. */
const MOST_REMEMBERED_STEPS = 10_000;

/** Makes a test of whether an assertion holds at each offset of a text. */
function assertionTest(
  assertion: PatternAssertion,
  flags: string,
): (text: string) => (offset: number) => boolean {
  if (assertion.kind === "lookaround") {
    const scanner = new PatternScanner(
      assertion.body,
      flags,
      assertion.isAhead,
    );
    return (text) => {
      const matches = new Uint8Array(text.length + 1);
      for (const offset of scanner.matchEnds(text)) matches[offset] = 1;
      return (offset) => (matches[offset] === 1) !== assertion.isNegated;
    };
  }
  if (assertion.source === "^") return () => (offset) => offset === 0;
  if (assertion.source === "$")
    return (text) => (offset) => offset === text.length;
  const boundary = new RegExp(assertion.source, "y");
  return (text) => (offset) => {
    boundary.lastIndex = offset;
    return boundary.test(text);
  };
}

class PatternScanner {
  private readonly automaton: Automaton;
  private readonly isUnicode: boolean;
  private readonly isBackward: boolean;
  private readonly assertions: ReturnType<typeof assertionTest>[];
  private readonly kinds = new Map<string, CharacterKind>();
  private readonly asciiKinds: CharacterKind[] = [];
  /** For each node, the step that last reached it. */
  private readonly reachedAt: Float64Array;
  private readonly states = new Map<string, ScanState>();
  private steps = 0;

  /** A lookahead is read backward, so that one pass finds every offset at which it holds. */
  constructor(part: PatternPart, flags: string, isBackward: boolean) {
    this.automaton = automatonOf(part, flags, isBackward);
    this.reachedAt = new Float64Array(this.automaton.nodes.length);
    this.isUnicode = flags === "u";
    this.isBackward = isBackward;
    this.assertions = this.automaton.assertions.map((one) =>
      assertionTest(one, flags),
    );
  }

  *matchEnds(text: string): Generator<number> {
    const { isBackward, isUnicode } = this;
    const tests = this.assertions.map((test) => test(text));
    let state = this.stateOf([], false);
    let offset = isBackward ? text.length : 0;
    let code = 0;
    for (;;) {
      let held = 0;
      for (let index = 0; index < tests.length; index++) {
        if (tests[index]!(offset)) held |= 1 << index;
      }
      state = this.step(state, this.kindOf(code), held);
      if (state.isMatch) yield offset;
      if (offset === (isBackward ? 0 : text.length)) return;
      const pair = text.codePointAt(isBackward ? offset - 2 : offset) ?? 0;
      const isPair = isUnicode && pair > 0xffff;
      code = isPair ? pair : text.charCodeAt(isBackward ? offset - 1 : offset);
      offset += (isBackward ? -1 : 1) * (isPair ? 2 : 1);
    }
  }

  private kindOf(code: number): CharacterKind {
    const known = this.asciiKinds[code];
    if (known) return known;
    const character = String.fromCodePoint(code);
    const verdicts = this.automaton.characters.map((one) =>
      one.test(character),
    );
    const key = verdicts.join();
    const kind = this.kinds.get(key) ?? { id: this.kinds.size, verdicts };
    this.kinds.set(key, kind);
    if (code < 0x80) this.asciiKinds[code] = kind;
    return kind;
  }

  private step(from: ScanState, kind: CharacterKind, held: number): ScanState {
    const key = held * CODE_POINT_COUNT + kind.id;
    const known = from.after?.get(key);
    if (known) return known;
    const { nodes, start } = this.automaton;
    const { reachedAt } = this;
    const step = ++this.steps;
    // A match may begin at any offset.
    const pending = [start];
    for (const index of from.waiting) {
      const { takes, next } = nodes[index]!;
      if (kind.verdicts[takes!]) pending.push(next[0]!);
    }
    const waiting: number[] = [];
    let families: Map<symbol, number> | undefined;
    for (let index; (index = pending.pop()) !== undefined;) {
      if (reachedAt[index] === step) continue;
      reachedAt[index] = step;
      const { takes, needs, next, family } = nodes[index]!;
      if (family)
        (families ??= new Map()).set(
          family,
          Math.max(index, families.get(family) ?? 0),
        );
      else if (takes !== undefined) waiting.push(index);
      else if (needs === undefined || held & (1 << needs))
        pending.push(...next);
    }
    if (families) waiting.push(...families.values());
    const isMatch = reachedAt[0] === step;
    if (step > MOST_REMEMBERED_STEPS) return { waiting, isMatch };
    const state = this.stateOf(waiting, isMatch);
    from.after?.set(key, state);
    return state;
  }

  private stateOf(waiting: number[], isMatch: boolean): ScanState {
    const key = `${isMatch} ${waiting.sort((a, b) => a - b).join()}`;
    const state = this.states.get(key) ?? {
      waiting,
      isMatch,
      after: new Map(),
    };
    this.states.set(key, state);
    return state;
  }
}

const linearPatterns = new Map<string, RegExp>();

/** The pattern, with a `test` whose time grows only with the length of the text. It has no back-reference. */
export function inLinearTime(pattern: RegExp): RegExp {
  const key = String(pattern);
  let linear = linearPatterns.get(key);
  if (!linear) {
    const scanner = new PatternScanner(
      parsePattern(pattern),
      pattern.flags,
      false,
    );
    const test = (text: string): boolean =>
      !scanner.matchEnds(text).next().done;
    linear = Object.assign(new RegExp(pattern), { test });
    linearPatterns.set(key, linear);
  }
  return linear;
}
