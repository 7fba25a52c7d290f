// Thompson's construction: a pattern as a graph, whose ways can all be followed at once.
import type { PatternPart } from "./pattern-syntax.js";

export type PatternAssertion = Extract<
  PatternPart,
  { kind: "edge" | "lookaround" }
>;

export interface AutomatonNode {
  readonly next: number[];
  /** The index of the pattern that the next character must match. */
  readonly takes?: number;
  /** The index of the assertion that must hold to pass. */
  readonly needs?: number;
  /** Shared by the optional copies in `x{1,99}`. One with a higher index can match all that a lower one can. */
  readonly family?: symbol;
}

export interface Automaton {
  /** The first one is the end of a match. */
  readonly nodes: readonly AutomatonNode[];
  readonly start: number;
  readonly characters: readonly RegExp[];
  readonly assertions: readonly PatternAssertion[];
}

function placeIn<T>(list: T[], item: T): number {
  return list.includes(item) ? list.indexOf(item) : list.push(item) - 1;
}

export function automatonOf(
  root: PatternPart,
  flags: string,
  isBackward: boolean,
): Automaton {
  const nodes: AutomatonNode[] = [{ next: [] }];
  const characters: string[] = [];
  const assertions: PatternAssertion[] = [];
  const add = (node: AutomatonNode): number => nodes.push(node) - 1;

  /** Gives the node at which `part` begins, where `next` is to follow it. */
  function build(part: PatternPart, next: number, family?: symbol): number {
    switch (part.kind) {
      case "character":
        return add({
          takes: placeIn(characters, part.source),
          next: [next],
          ...(family && { family }),
        });
      case "choice":
        return add({
          next: part.options.map((parts) =>
            (isBackward ? parts : [...parts].reverse()).reduce(
              (after, one) => build(one, after),
              next,
            ),
          ),
        });
      case "repeat": {
        const { body, min, max } = part;
        let first = add({ next: [next] });
        if (max === Infinity) nodes[first]!.next.push(build(body, first));
        else {
          const copies = Symbol();
          for (let count = min; count < max; count++)
            first = add({ next: [build(body, first, copies), next] });
        }
        for (let count = 0; count < min; count++) first = build(body, first);
        return first;
      }
      case "opaque":
        throw new SyntaxError(
          "A back-reference cannot be matched in linear time.",
        );
      default:
        return add({ needs: placeIn(assertions, part), next: [next] });
    }
  }

  const start = build(root, 0);
  return {
    nodes,
    start,
    characters: characters.map((source) => new RegExp(source, flags)),
    assertions,
  };
}
