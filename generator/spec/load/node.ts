import { isRecord } from "../../support/json.js";
import type { Location } from "../../support/diagnostics/location.js";

/** A key as a step of a JSON pointer. */
export function stepOf(key: string): string {
  return key.replaceAll("~", "~0").replaceAll("/", "~1");
}

/** The keys that a JSON pointer passes. */
export function stepsOf(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
}

/** A value in a document, which knows where it stands. A missing one has the value `undefined`. */
export class SpecNode implements Location {
  readonly value: unknown;
  readonly url: string;
  readonly parent: SpecNode | undefined;
  readonly key: string;

  constructor(value: unknown, url: string, parent?: SpecNode, key = "") {
    this.value = value;
    this.url = url;
    this.parent = parent;
    this.key = key;
  }

  get pointer(): string {
    return this.parent ? `${this.parent.pointer}/${stepOf(this.key)}` : "";
  }

  /** The same for every node at this place. */
  get id(): string {
    return `${this.url}#${this.pointer}`;
  }

  get exists(): boolean {
    return this.value !== undefined;
  }

  /** The value, where it is a scalar, as text. */
  get text(): string | undefined {
    const { value } = this;
    return value === undefined || typeof value === "object"
      ? undefined
      : String(value);
  }

  get(key: string): SpecNode {
    const { value } = this;
    const child =
      typeof value === "object" && value !== null && Object.hasOwn(value, key)
        ? (value as Record<string, unknown>)[key]
        : undefined;
    return new SpecNode(child, this.url, this, key);
  }

  /** The node that a JSON pointer leads to from here. */
  at(pointer: string): SpecNode {
    return stepsOf(pointer).reduce<SpecNode>((at, key) => at.get(key), this);
  }

  /** The members of a mapping; none for anything else. */
  members(): SpecNode[] {
    return isRecord(this.value)
      ? Object.keys(this.value).map((key) => this.get(key))
      : [];
  }

  /** The items of a list; none for anything else. */
  items(): SpecNode[] {
    return Array.isArray(this.value)
      ? this.value.map((_, index) => this.get(String(index)))
      : [];
  }
}
