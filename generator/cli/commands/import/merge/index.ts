import { canonical } from "../../../../runtime/checks/equality.js";
import { byText } from "../../../../support/words.js";
import {
  compact,
  fieldsOf,
  listOf,
  type Fields,
  type Fragment,
} from "../fragment.js";
import { mergeComponents } from "./components.js";
import {
  hoist,
  routesOf,
  separateIds,
  withoutRepeats,
  type Route,
} from "./operations.js";
import { alignVersions } from "./versions.js";
import { unlessEmpty } from "../../../../support/collections.js";

function pathItemsOf(routes: readonly Route[], wanted: Route["group"]): Fields {
  const items = new Map<string, Fields>();
  for (const { group, path, method, operation } of routes) {
    if (group === wanted)
      items.set(path, { ...items.get(path), [method]: operation });
  }
  return Object.fromEntries(items);
}

/** The pages' own `info`, where all agree on it. */
function infoOf(fragments: readonly Fragment[], title: string): Fields {
  const infos = fragments.map(({ document }) => fieldsOf(document.info));
  const info = new Set(infos.map(canonical)).size === 1 ? infos[0]! : {};
  return {
    ...info,
    title: info.title || title,
    version: String(info.version || 1),
  };
}

function tagsOf(fragments: readonly Fragment[]): Fields[] {
  const tags = fragments.flatMap(({ document }) =>
    listOf(document.tags).map(fieldsOf),
  );
  return [...new Map(tags.map((tag) => [tag.name, tag])).values()];
}

/** One spec of many fragments. It is sorted by path, so that the order of the pages decides no name. */
export function mergeFragments(
  all: readonly Fragment[],
  title: string,
): { document: Fields; routes: readonly Route[] } {
  const openapi = alignVersions(all);
  const found = all.flatMap(routesOf);
  const routes = withoutRepeats(found).sort(
    (a, b) => byText(a.path, b.path) || byText(a.method, b.method),
  );
  // Some sites give each schema a page, without an operation.
  const withRoutes = new Set(found.map(({ fragment }) => fragment));
  const fragments = [
    ...new Set(routes.map(({ fragment }) => fragment)),
    ...all.filter((fragment) => !withRoutes.has(fragment)),
  ];
  separateIds(routes);
  const components = mergeComponents(fragments, routes);
  const document = compact({
    openapi,
    info: infoOf(fragments, title),
    servers: hoist(routes, "servers"),
    security: hoist(routes, "security"),
    tags: unlessEmpty(tagsOf(fragments)),
    paths: pathItemsOf(routes, "paths"),
    webhooks: unlessEmpty(pathItemsOf(routes, "webhooks")),
    components: unlessEmpty(components),
  });
  return { document, routes };
}
