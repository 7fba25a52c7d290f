import type { Location } from "../../support/diagnostics/location.js";
import { stepOf, type SpecNode } from "./node.js";

/** Where the members that an overlay added or moved were written. */
export class Origins {
  readonly #moved = new Map<unknown, Map<string, Location>>();

  of(node: SpecNode): Location {
    const { parent, key } = node;
    if (!parent) return { url: node.url, pointer: "" };
    const moved = this.#moved.get(parent.value)?.get(key);
    if (moved) return moved;
    const { url, pointer } = this.of(parent);
    return { url, pointer: `${pointer}/${stepOf(key)}` };
  }

  /** Whether an overlay wrote this node or a part of it. */
  wrote(node: SpecNode): boolean {
    return (
      this.#moved.get(node.parent?.value)?.has(node.key) ||
      [...node.members(), ...node.items()].some((part) => this.wrote(part))
    );
  }

  set(holder: object, key: string, origin: Location): void {
    if (!this.#moved.has(holder)) this.#moved.set(holder, new Map());
    this.#moved.get(holder)!.set(key, origin);
  }
}
