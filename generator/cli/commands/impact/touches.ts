// What the user's code does at the places that have changed.
import type ts from "typescript";
import type { OperationPlan } from "../../../plan/plan.js";
import { append } from "../../../support/collections.js";
import type { Place } from "../diff/sites.js";

/** Why a value could not be followed. Each ends the sentence "This line may be touched: ...". */
export const DOUBTS = {
  untyped: "the value has no exact type here",
  cast: "the value is cast",
  key: "the key is computed",
  package: "another package gets the value",
  origin: "the value is made out of sight",
  template: "the template cannot be read",
  unresolved: "the import cannot be resolved",
  tool: "a model writes and reads the values",
  check: "this checks values against the schema",
  lookalike: "the type has no name, and fits several places",
  shared: "other operations have this type too",
  text: "the value is searched as text",
  keys: "this type lists the keys",
};

export type Doubt = keyof typeof DOUBTS;

export type Deed =
  /** Names it. */
  | { readonly kind: "mention" }
  /** Calls or serves an operation, or relies on a server. */
  | { readonly kind: "call" }
  | { readonly kind: "read" }
  /** `valuesAt` gives those that lie so many arrays or maps below the place. */
  | { readonly kind: "write"; readonly valuesAt: (depth: number) => unknown[] }
  /** Makes the object that it belongs in, and leaves it out. */
  | { readonly kind: "omit" }
  /** Makes an object of this place. */
  | { readonly kind: "build"; readonly has: (name: string) => boolean }
  | { readonly kind: "compare"; readonly value: unknown };

export interface Circumstances {
  readonly node: ts.Node;
  readonly doubt?: Doubt | undefined;
  /** The operations that the value is from or for, where that is known. */
  readonly operations?:
    (() => ReadonlySet<OperationPlan> | undefined) | undefined;
  /** Is listed only for a change that touches no other line of its file, as an import is. */
  readonly isFallback?: boolean;
  /** Found by the look of a type, and so counts only where code also reads the place. */
  readonly isGuess?: boolean;
}

export type Touch = Deed & Circumstances;

/** A server reads requests and writes responses, as a mock does. */
export type Role = "client" | "server";

export class Touches {
  readonly roles: Record<Role, Set<OperationPlan>> = {
    client: new Set(),
    server: new Set(),
  };
  /** The webhooks that the code may receive. */
  readonly webhooks = new Set<string>();
  private readonly byPlace = new Map<Place, Touch[]>();
  private readonly changed: ReadonlySet<Place>;

  constructor(changed: Iterable<Place>) {
    this.changed = new Set(changed);
  }

  add(place: Place, deed: Deed, circumstances: Circumstances): void {
    if (this.changed.has(place))
      append(this.byPlace, place, { ...circumstances, ...deed });
  }

  mention(place: Place, where: Circumstances): void {
    this.add(place, { kind: "mention" }, where);
  }

  /** Code makes an object of each place. By default it has none of the new members. */
  build(
    places: readonly Place[],
    where: Circumstances,
    has: (name: string) => boolean = () => false,
  ): void {
    for (const place of places) this.add(place, { kind: "build", has }, where);
  }

  at(place: Place): readonly Touch[] {
    const touches = this.byPlace.get(place) ?? [];
    const isRead = touches.some(
      ({ kind, isGuess }) => kind === "read" && !isGuess,
    );
    return isRead ? touches : touches.filter(({ isGuess }) => !isGuess);
  }
}
