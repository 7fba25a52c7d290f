import { groupBy, unlessEmpty } from "../../../../support/collections.js";
import { isRecord } from "../../../../support/json.js";
import { canonical } from "../../../../runtime/checks/equality.js";
import { SpecNode } from "../../../../spec/load/node.js";
import { camelCase, pascalCase } from "../../../../support/words.js";
import {
  compact,
  fieldsOf,
  listOf,
  localSteps,
  METHOD,
  type Fields,
  type Fragment,
} from "../fragment.js";
import { freeName } from "../names.js";
import { fillTemplate } from "../../../../runtime/wire/templates.js";

/** An operation that holds all that it inherited from its path and its document. */
export interface Route {
  readonly fragment: Fragment;
  readonly group: "paths" | "webhooks";
  readonly path: string;
  readonly method: string;
  readonly operation: Fields;
}

function resolved({ document }: Fragment, value: unknown): Fields {
  const { $ref } = fieldsOf(value);
  const steps = typeof $ref === "string" ? localSteps($ref) : undefined;
  const root = new SpecNode(document, "");
  return fieldsOf(
    steps ? steps.reduce((node, key) => node.get(key), root).value : value,
  );
}

function withInherited(
  fragment: Fragment,
  item: Fields,
  operation: Fields,
): Fields {
  const { document } = fragment;
  const byIdentity = new Map(
    [...listOf(item.parameters), ...listOf(operation.parameters)].map(
      (parameter) => {
        const { in: location, name } = resolved(fragment, parameter);
        return [`${location} ${name}`, parameter];
      },
    ),
  );
  const {
    operationId,
    tags,
    summary = item.summary,
    description = item.description,
  } = operation;
  return structuredClone(
    compact({
      ...{ operationId, tags, summary, description },
      ...{ servers: undefined, security: undefined, parameters: undefined },
      ...operation,
      servers: operation.servers ?? item.servers ?? document.servers,
      security: operation.security ?? document.security,
      parameters: unlessEmpty([...byIdentity.values()]),
    }),
  );
}

export function routesOf(fragment: Fragment): Route[] {
  return (["paths", "webhooks"] as const).flatMap((group) =>
    Object.entries(fieldsOf(fragment.document[group])).flatMap(
      ([path, value]) => {
        const item = resolved(fragment, value);
        return Object.entries(item).flatMap(([method, operation]): Route[] => {
          if (!METHOD.test(method) || !isRecord(operation)) return [];
          const whole = withInherited(fragment, item, operation);
          return [{ fragment, group, path, method, operation: whole }];
        });
      },
    ),
  );
}

/** Keeps the first of the pages that describe one route. */
export function withoutRepeats(routes: readonly Route[]): Route[] {
  const kept = new Map<string, Route>();
  const contract = ({ fragment, operation }: Route): string =>
    canonical([
      operation.parameters,
      operation.requestBody,
      operation.responses,
      fragment.document.components,
    ]);
  for (const route of routes) {
    const { fragment, group, method, path } = route;
    const key = `${group} ${method} ${fillTemplate(path, () => "{}")}`;
    const first = kept.get(key);
    if (!first) kept.set(key, route);
    if (!first || contract(first) === contract(route)) continue;
    fragment.page.warn(
      fragment.offset,
      "repeated-endpoint",
      `${first.fragment.page.file} describes ${method.toUpperCase()} ${path} differently, and only that is kept.`,
      "Add what this page says to the spec by hand, or import this page alone.",
    );
  }
  return [...kept.values()];
}

/** Where pages share an id, such as `list`, each gets words of its path. */
export function separateIds(routes: readonly Route[]): void {
  const ids = routes.map(({ operation }) => operation.operationId);
  const isShared = (id: unknown): boolean =>
    ids.indexOf(id) !== ids.lastIndexOf(id);
  const taken = new Set(ids);
  for (const { operation, path, method } of routes) {
    const id = operation.operationId;
    if (typeof id !== "string" || !isShared(id)) continue;
    const steps = path.split("/").filter((step) => step && !step.includes("{"));
    const name = freeName(
      [steps.at(-1) ?? "", path, `${path} ${method}`].map(
        (words) => camelCase(id) + pascalCase(words),
      ),
      taken,
    );
    taken.add(name);
    operation.operationId = name;
  }
}

/** Takes out of the operations the value of a field that most have, for the document to hold once. */
export function hoist(
  routes: readonly Route[],
  field: "servers" | "security",
): unknown {
  const operations = routes
    .filter(({ group }) => field === "security" || group === "paths")
    .map(({ operation }) => operation);
  // An operation without the field would inherit what its page does not say.
  if (operations.some((operation) => operation[field] === undefined))
    return undefined;
  const byValue = groupBy(operations, (one) => canonical(one[field]));
  const [most = []] = [...byValue.values()].sort((a, b) => b.length - a.length);
  const value = most[0]?.[field];
  for (const operation of most) delete operation[field];
  return value;
}
