// Calls of the client's fixed functions, whose arguments name servers, headers, operations or webhooks as text.
import ts from "typescript";
import { PLACE } from "../../diff/sites.js";
import { at } from "../client/labels.js";
import { responseFor } from "../client/roots.js";
import { write } from "./deeds.js";
import { calledBy } from "./provenance.js";
import { makesClient } from "../client/exports.js";
import type { Scope } from "./scope.js";
import type { Sight } from "./sight.js";
import { eachNode, nameIn } from "./syntax.js";
import { literalsOf } from "./types.js";

function scanClient(scope: Scope, call: ts.CallExpression): void {
  const { origins, values, touches, types, checker } = scope;
  const { servers, allServers } = scope.labels.plan;
  const [options] = call.arguments;
  const membersOf = (name: string): ReturnType<typeof origins.memberOf> =>
    options ? origins.memberOf(options, name) : [undefined];
  const node = nameIn(call.expression);
  for (const server of membersOf("server")) {
    const isGiven = (url: ts.Node | "unknown" | undefined): boolean =>
      typeof url === "object" &&
      checker.getTypeAtLocation(url) ===
        checker.getNonNullableType(checker.getTypeAtLocation(url));
    if (
      !server &&
      membersOf("baseUrl").every(isGiven) &&
      !membersOf("serverVariables").some(Boolean)
    )
      continue;
    const names = !server
      ? [servers[0]!.name]
      : server === "unknown"
        ? allServers.map(({ name }) => name)
        : values.of(server);
    const where =
      typeof server === "object"
        ? { node: server }
        : { node, doubt: server && ("origin" as const) };
    for (const name of names)
      touches.add(PLACE.server(String(name)), { kind: "call" }, where);
  }
  // These go with every call.
  const given = options
    ? types.at([checker.getTypeAtLocation(options)], "headers")
    : [];
  for (const header of given.flatMap((type) =>
    checker.getNonNullableType(type).getProperties(),
  )) {
    const node = header.declarations?.find((one) => origins.isOwn(one)) ?? call;
    for (const operation of touches.roles.client) {
      for (const { name, programName = name } of operation.parameters.filter(
        (one) =>
          one.in === "header" &&
          one.name.toLowerCase() === header.name.toLowerCase(),
      ))
        touches.add(
          PLACE.operation(operation, "headers", programName),
          { kind: "mention" },
          { node },
        );
    }
  }
}

/** A mock's `on`, `once` and `callsTo` take the name of an operation. */
function scanMock(scope: Scope, sight: Sight, call: ts.CallExpression): void {
  const { checker, types, labels, exports } = scope;
  const [first, reply] = call.arguments;
  const names = first ? literalsOf(checker.getTypeAtLocation(first)) : [];
  for (const operation of labels.plan.operations.filter((one) =>
    names.includes(one.names.call),
  )) {
    const node = first!;
    scope.touches.roles.server.add(operation);
    scope.touches.add(
      PLACE.operation(operation),
      { kind: "mention" },
      { node },
    );
    const type = reply && checker.getTypeAtLocation(reply);
    const replies = type ? [type, ...types.resultsOf([type])] : [];
    for (const status of types.at(replies, "status").flatMap(literalsOf)) {
      const response = responseFor(
        [...operation.successes, ...operation.failures],
        status,
      );
      if (!response) continue;
      write(
        scope,
        [at(PLACE.status(operation, response.status))],
        () => [status],
        { node },
      );
      const valuesAt = (depth: number): unknown[] =>
        scope.origins
          .memberOf(reply!, "body")
          .flatMap((body) =>
            typeof body === "object"
              ? scope.values.of(body, depth)
              : types
                  .at(replies, "body")
                  .flatMap((one) => scope.values.ofType(one, depth)),
          );
      write(scope, labels.heldByAnswer(operation, response), valuesAt, {
        node,
      });
    }
    // A recorded request has no types.
    if (type && types.argumentsOf([type]).length === 0) continue;
    for (const options of types.ofSymbol(
      exports.named(operation.names.options),
    ))
      sight.lose(options, "out", { node, doubt: "untyped" });
  }
}

function scanWebhookNames(
  { labels, touches }: Scope,
  call: ts.CallExpression,
): void {
  eachNode(call, (node) => {
    if (
      ts.isStringLiteralLike(node) &&
      labels.plan.api.payloads.some(({ name }) => name === node.text)
    )
      touches.add(PLACE.webhook(node.text), { kind: "mention" }, { node });
  });
}

export function scanSettings(
  scope: Scope,
  sight: Sight,
  call: ts.CallExpression,
): void {
  const declaration = scope.checker.getResolvedSignature(call)?.declaration;
  if (!scope.exports.holds(declaration)) return;
  const [exported] = scope.exports.of(calledBy(scope, call));
  if (makesClient(exported)) scanClient(scope, call);
  else if (exported?.name === "readWebhook") scanWebhookNames(scope, call);
  else if (!exported) scanMock(scope, sight, call);
}
