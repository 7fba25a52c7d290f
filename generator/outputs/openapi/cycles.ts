// `components` is an interface, and the compiler limits how its members may refer to themselves.
import { closureOf } from "../../support/collections.js";
import type { JsonObject } from "./nodes.js";

/** Where a schema stands in a component. */
export interface Position {
  readonly owner: string;
  readonly inAllOf: boolean;
  /** The properties on the way from the component, with `*` for the values of a map. */
  readonly path: readonly string[];
}

/** A reference from one component to another. */
export interface Link extends Position {
  readonly to: string;
  /** The schema that holds the `$ref`. */
  readonly holder: JsonObject;
}

/** What a component declares, or inherits through `allOf`. */
export interface Inheritance {
  hasTag(component: string): boolean;
  /** Whether a property occurs twice in the intersection of these components, as `heir` inherits it. */
  repeats(heir: string, bases: readonly string[], property: string): boolean;
}

class Graph {
  private readonly outgoing = new Map<string, Link[]>();

  constructor(links: readonly Link[]) {
    for (const link of links) {
      if (this.outgoing.has(link.owner)) this.from(link.owner).push(link);
      else this.outgoing.set(link.owner, [link]);
    }
  }

  from(component: string): Link[] {
    return this.outgoing.get(component) ?? [];
  }

  /** The component and those that it leads to. A link that was cut leads nowhere. */
  reach(component: string): Set<string> {
    return closureOf([component], (name) =>
      this.from(name).flatMap(({ holder, to }) => ("$ref" in holder ? to : [])),
    );
  }
}

function isDirect({ path }: Link): boolean {
  return path.length === 0;
}

/**
 * A component cannot name itself except inside an object type, so each reference that closes such a cycle
 * becomes `unknown`. A child's link to its parent goes first, which keeps the parent's union.
 */
export function cutCycles(links: readonly Link[]): void {
  const direct = links.filter(isDirect);
  const graph = new Graph(direct);
  for (const link of [...direct.filter(({ inAllOf }) => inAllOf), ...direct]) {
    if (graph.reach(link.to).has(link.owner)) delete link.holder.$ref;
  }
}

/**
 * openapi-typescript prints a member of `allOf` that has a discriminator as `Omit<Base, "tag">`. For that the
 * compiler needs the types of the properties that `Base` repeats, so none of them may lead back to the `Omit`.
 * Such a member is wrapped in an `anyOf`, which is printed as plain `Base`.
 */
export function avoidCircularOmits(
  links: readonly Link[],
  inheritance: Inheritance,
): void {
  const all = new Graph(links);
  const direct = new Graph(links.filter(isDirect));
  const isCircular = (link: Link): boolean => {
    if (!isDirect(link)) return all.reach(link.to).has(link.owner);
    const bases = [...direct.reach(link.to)];
    return bases
      .flatMap((base) => all.from(base))
      .some(
        ({ path, to }) =>
          path.length === 1 &&
          direct.reach(to).has(link.owner) &&
          inheritance.repeats(link.owner, bases, path[0]!),
      );
  };
  const circular = links.filter(
    (link) =>
      link.inAllOf &&
      "$ref" in link.holder &&
      inheritance.hasTag(link.to) &&
      isCircular(link),
  );
  for (const { holder } of circular) {
    holder.anyOf = [{ $ref: holder.$ref }];
    delete holder.$ref;
  }
}
