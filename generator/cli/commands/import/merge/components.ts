import { groupBy } from "../../../../support/collections.js";
import { canonical } from "../../../../runtime/checks/equality.js";
import { byText, pascalCase } from "../../../../support/words.js";
import {
  fieldsOf,
  visitObjects,
  type BodyRole,
  type Fields,
  type Fragment,
} from "../fragment.js";
import { freeName } from "../names.js";
import type { Route } from "./operations.js";
import { renameUses } from "./references.js";

interface Component {
  readonly fragment: Fragment;
  readonly kind: string;
  readonly name: string;
  readonly value: unknown;
  /** Present where the name is ours. */
  readonly role: BodyRole | undefined;
}

/** The components of each fragment, by kind and name. */
type Index = ReadonlyMap<Fragment, ReadonlyMap<string, Component>>;

function componentsOf(fragment: Fragment): Map<string, Component> {
  const components = new Map<string, Component>();
  for (const [kind, byName] of Object.entries(
    fieldsOf(fragment.document.components),
  )) {
    for (const [name, value] of Object.entries(fieldsOf(byName))) {
      const role = kind === "schemas" ? fragment.unnamed?.get(name) : undefined;
      components.set(`${kind}/${name}`, { fragment, kind, name, value, role });
    }
  }
  return components;
}

/**
 * What a component is, apart from the components that it uses. One with the page's name is the same in any
 * language, so its descriptions do not count. For a body without a name, they are the only sign that it is the same.
 */
function describe(
  component: Component,
  index: Index,
): { text: string; uses: Component[] } {
  const { fragment, kind, name, role } = component;
  const value = structuredClone(component.value);
  const uses = new Map<string, Component>();
  renameUses(value, (usedKind, usedName) => {
    const key = `${usedKind}/${usedName}`;
    const used = index.get(fragment)!.get(key);
    if (used) uses.set(key, used);
    return usedName;
  });
  if (!role) visitObjects(value, (object) => delete object.description);
  return {
    text: canonical([kind, role ?? [name], value]),
    uses: [...uses.keys()].sort(byText).map((key) => uses.get(key)!),
  };
}

/** Groups equal components. A group is split until its members also use equal components, which suits cycles. */
function groupEqual(index: Index): Component[][] {
  const all = [...index.values()].flatMap((byName) => [...byName.values()]);
  const described = new Map(all.map((one) => [one, describe(one, index)]));
  const splitBy = (keyOf: (one: Component) => string): Component[][] => [
    ...groupBy(all, keyOf).values(),
  ];
  let groups = splitBy((one) => described.get(one)!.text);
  for (let count = 0; count !== groups.length;) {
    count = groups.length;
    const numbers = new Map(
      groups.flatMap((group, number) =>
        group.map((one) => [one, number] as const),
      ),
    );
    groups = splitBy((one) =>
      [one, ...described.get(one)!.uses]
        .map((used) => numbers.get(used))
        .join(),
    );
  }
  return groups;
}

/** The names for a group, best first. A name that is taken gets that of its page's operation in front. */
function candidatesOf(
  group: readonly Component[],
  route: Route | undefined,
): string[] {
  const first = group[0]!;
  const isGeneral =
    first.role === "error" && group.some(({ name }) => name !== first.name);
  const name = isGeneral ? "ErrorResponse" : first.name;
  if (!route) return [name];
  const owner = route.operation.operationId ?? `${route.method} ${route.path}`;
  return [name, pascalCase(`${owner} ${name}`)];
}

/** The components of all fragments: equal ones once, and others under names of their own. Rewrites the routes to match. */
export function mergeComponents(
  fragments: readonly Fragment[],
  routes: readonly Route[],
): Fields {
  const index: Index = new Map(
    fragments.map((one) => [one, componentsOf(one)]),
  );
  // A name from a page comes before one of ours.
  const groups = groupEqual(index).sort(
    ([a], [b]) => Number(a!.role !== undefined) - Number(b!.role !== undefined),
  );
  const routesOf = groupBy(routes, ({ fragment }) => fragment);
  const kinds = new Map<string, Map<string, Component>>();
  const names = new Map<Component | undefined, string>();
  for (const group of groups) {
    const first = group[0]!;
    const taken = kinds.get(first.kind) ?? new Map<string, Component>();
    const name = freeName(
      candidatesOf(group, routesOf.get(first.fragment)?.[0]),
      taken,
    );
    kinds.set(first.kind, taken.set(name, first));
    for (const member of group) names.set(member, name);
  }
  const rewrite = (value: unknown, fragment: Fragment): unknown => {
    renameUses(
      value,
      (kind, name) =>
        names.get(index.get(fragment)!.get(`${kind}/${name}`)) ?? name,
    );
    return value;
  };
  for (const { operation, fragment } of routes) rewrite(operation, fragment);
  return Object.fromEntries(
    [...kinds].map(([kind, byName]) => [
      kind,
      Object.fromEntries(
        [...byName]
          .sort(([a], [b]) => byText(a, b))
          .map(([name, { value, fragment }]) => [
            name,
            rewrite(structuredClone(value), fragment),
          ]),
      ),
    ]),
  );
}
