import { isRecord } from "../model/json.js";
import type { Location } from "../model/location.js";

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
    if (!this.parent) return "";
    const step = this.key.replaceAll("~", "~0").replaceAll("/", "~1");
    return `${this.parent.pointer}/${step}`;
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
