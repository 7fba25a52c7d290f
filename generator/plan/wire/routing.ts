import type { Operation, Server } from "../../model/api.js";
import { MockRouter, type MockRoutable } from "../../runtime/mock/router.js";
import { fillTemplate, parseTemplate } from "../../runtime/wire/templates.js";
import { byText } from "../../support/words.js";
import type { OperationPlan, Plan } from "../plan.js";
import { defaultUrlOf } from "../servers.js";
import { unlessEmpty } from "../../support/collections.js";

const ORIGIN = /^(?:[^/]*:)?\/\/[^/]*/;

/** The paths that servers put before an operation's. A variable in one stands for any segment. */
export function basesOf(servers: readonly Server[]): string[] {
  const paths = servers.flatMap((server) => {
    const filled = defaultUrlOf(server);
    const [before, after] = parseTemplate(server.url).texts;
    // A variable that opens the URL may hold any part of it.
    const isOpen = before === "" && !after?.startsWith(":");
    const urls = isOpen ? [filled] : [filled, server.url];
    return urls.map((one) =>
      one
        .replace(ORIGIN, "")
        .replace(/^[./]*/, "/")
        .replace(/\/+$/, ""),
    );
  });
  return [...new Set(paths)].filter((path) => path !== "").sort(byText);
}

/** The URLs that an operation answers. */
export function settleRoute({
  method,
  path,
  parameters,
  servers,
}: Operation): MockRoutable {
  const variables = (trait: "multiSegment" | "allowsEmpty"): string[] =>
    parameters.filter((one) => one[trait]).map(({ name }) => name);
  return {
    method,
    path,
    multiSegment: unlessEmpty(variables("multiSegment")),
    allowsEmpty: unlessEmpty(variables("allowsEmpty")),
    bases: unlessEmpty(basesOf(servers)),
  };
}

/** The route with the program's names for its variables. */
export function programRoute({
  route,
  parameters,
}: OperationPlan): MockRoutable {
  const nameOf = (variable: string): string =>
    parameters.find((one) => one.in === "path" && one.name === variable)
      ?.programName ?? variable;
  return {
    ...route,
    path: fillTemplate(route.path, (variable) => `{${nameOf(variable)}}`),
    multiSegment: route.multiSegment?.map(nameOf),
    allowsEmpty: route.allowsEmpty?.map(nameOf),
  };
}

/** Finds the operations of a URL as mocks do: from the root, or from the path of any server. `attach` gives what a match holds beside its route. */
export function routerOf<Attached>(
  { operations, servers }: Plan,
  attach: (operation: OperationPlan) => Attached,
): MockRouter<MockRoutable & Attached> {
  const routes = operations.map((one) => ({ ...attach(one), ...one.route }));
  return new MockRouter(routes, basesOf(servers));
}
