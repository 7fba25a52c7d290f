// An integer that `JSON.parse` has rounded is still whole in the text, so JSON can write it as it came.
import type { Key, Step } from "./walk.js";

type Tree = Record<Key, unknown> | undefined;

/** Engines have both of these, or neither: Node 20 has neither. */
interface SourceAccess {
  rawJSON?(text: string): unknown;
  parse(
    text: string,
    reviver: (key: string, value: unknown, at: { source: string }) => unknown,
  ): Tree;
}

/** By the root of the rounded value, so that a text is parsed once for all its integers. */
const exactTrees = new WeakMap<object, Tree>();

/** Writing other digits than those that came would change data in silence. */
const LOST = {
  toJSON(): never {
    throw new RangeError(
      'The digits of an int64 are lost; generate with int64: "bigint"',
    );
  },
};

function parseExactly(text: string): Tree {
  const json = JSON as unknown as SourceAccess;
  if (!json.rawJSON) return undefined;
  return json.parse(text, (_key, value, { source }) =>
    typeof value === "number" ? json.rawJSON!(source) : value,
  );
}

export function exactIntegerAt(text: string, steps: readonly Step[]): unknown {
  const root = steps[0]!.holder;
  if (!exactTrees.has(root)) exactTrees.set(root, parseExactly(text));
  const follow = (way: readonly Step[]): Tree =>
    way.reduce((tree, { key }) => tree?.[key] as Tree, exactTrees.get(root));
  const { holder, key } = steps.at(-1)!;
  const rounded = (holder as Tree)![key];
  // The text of an event is its `data`, where the steps begin at the event.
  const candidates = [follow(steps), follow(steps.slice(1))];
  return candidates.find((one) => Number(one?.["rawJSON"]) === rounded) ?? LOST;
}
