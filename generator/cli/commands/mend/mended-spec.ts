import { append } from "../../../support/collections.js";
import { SpecNode } from "../../../spec/load/node.js";
import { FILE_FIELD } from "../../../spec/load/overlay.js";
import type { Spec } from "../../../spec/load/spec.js";
import { pathFrom } from "../../../spec/schema/labels.js";
import { byText } from "../../../support/words.js";
import type { Change } from "./changes/change.js";
import { actionsFor } from "./overlay/actions.js";

/** Edits a spec's documents in memory, and then says as Overlay actions how they differ from what they were. */
export class MendedSpec {
  readonly #spec: Spec;
  /** The value of each edited document before its first edit, by URL. */
  readonly #originals = new Map<string, unknown>();
  /** By the object that was changed. */
  readonly #summaries = new Map<unknown, string[]>();

  constructor(spec: Spec) {
    this.#spec = spec;
  }

  apply(changes: readonly Change[]): void {
    const order = ({ movesKeywords }: Change): number =>
      Number(movesKeywords ?? false);
    for (const { node, summary, apply } of changes.toSorted(
      (a, b) => order(a) - order(b),
    )) {
      const { url } = node;
      if (!this.#originals.has(url))
        this.#originals.set(url, structuredClone(this.#rootOf(url).value));
      const changed = node.value === false ? node.parent!.value : node.value;
      append(this.#summaries, changed, summary);
      apply();
    }
  }

  /** Call it once, after the last change: it uses up the originals. */
  takeActions(): object[] {
    const described = new Set<unknown>();
    return [...this.#originals.keys()].sort(byText).flatMap((url) => {
      const root = this.#rootOf(url);
      const file = pathFrom(this.#spec.root, root);
      const original = new SpecNode(this.#originals.get(url), url);
      return actionsFor(original, root).map(({ node, ...edit }) => {
        const summaries = this.#summariesAround(node);
        const description =
          summaries && !described.has(summaries) && `${summaries.join("; ")}.`;
        described.add(summaries);
        return {
          ...(description && { description }),
          ...(file && { [FILE_FIELD]: file }),
          ...edit,
        };
      });
    });
  }

  #summariesAround(node: SpecNode | undefined): string[] | undefined {
    return (
      node &&
      (this.#summaries.get(node.value) ?? this.#summariesAround(node.parent))
    );
  }

  #rootOf(url: string): SpecNode {
    return this.#spec.nodeAt({ url, pointer: "" });
  }
}
