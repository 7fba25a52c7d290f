// Calls whose arguments name servers, headers, operations or webhooks as text.
import ts from "typescript";
import type { OperationPlan } from "../../../../plan/plan.js";
import { PLACE } from "../../diff/sites.js";
import { at } from "../client/labels.js";
import { responseFor } from "../../../../plan/outcomes.js";
import type { Circumstances } from "../touches.js";
import { read, write } from "./deeds.js";
import { calledBy, operationsBehind } from "./provenance.js";
import { makesClient } from "../client/exports.js";
import type { Scope } from "./scope.js";
import type { Sight } from "./sight.js";
import { eachNode, isAccess, nameIn } from "./syntax.js";
import { literalsOf } from "./types.js";

/** Code names a header that may go with any call. */
function nameHeader(
  { touches }: Scope,
  header: string,
  where: Circumstances,
): void {
  for (const operation of touches.roles.client) {
    for (const { in: place, name, programName = name } of operation.parameters)
      if (place === "header" && name.toLowerCase() === header.toLowerCase())
        touches.mention(
          PLACE.operation(operation, "headers", programName),
          where,
        );
  }
}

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
  const given = options
    ? types.at([checker.getTypeAtLocation(options)], "headers")
    : [];
  for (const header of given.flatMap((type) =>
    checker.getNonNullableType(type).getProperties(),
  )) {
    const node = header.declarations?.find((one) => origins.isOwn(one)) ?? call;
    nameHeader(scope, header.name, { node });
  }
}

/** `headers.get("x-rate")` has no types, on a result, on an error or in a hook. */
function scanHeaders(scope: Scope, call: ts.CallExpression): void {
  const { checker, touches } = scope;
  const {
    expression: method,
    arguments: [node],
  } = call;
  if (!node || !isAccess(method)) return;
  const owner = checker.getNonNullableType(
    checker.getTypeAtLocation(method.expression),
  );
  if (owner.getSymbol()?.name !== "Headers") return;
  const known = operationsBehind(scope, method.expression);
  const where = { node, doubt: known ? undefined : "untyped" } as const;
  for (const name of scope.values.of(node)) {
    if (typeof name !== "string") continue;
    if (!known) nameHeader(scope, name, where);
    for (const operation of known ?? touches.roles.client) {
      for (const { status } of [...operation.successes, ...operation.failures])
        read(scope, [at(PLACE.answerHeader(operation, status, name))], where);
    }
  }
}

/** A mock's `on`, `once` and `callsTo` take the name of an operation. */
export function mockedBy(
  scope: Scope,
  call: ts.CallExpression,
): OperationPlan[] {
  const { checker, labels, exports } = scope;
  const [first] = call.arguments;
  const isMethod =
    exports.holds(checker.getResolvedSignature(call)?.declaration) &&
    exports.of(calledBy(scope, call)).length === 0;
  const names =
    first && isMethod ? literalsOf(checker.getTypeAtLocation(first)) : [];
  return names.flatMap((name) =>
    labels.plan.operations.filter((one) => one.names.call === name),
  );
}

function scanMock(scope: Scope, sight: Sight, call: ts.CallExpression): void {
  const { checker, types, labels, exports } = scope;
  const [first, reply] = call.arguments;
  for (const operation of mockedBy(scope, call)) {
    const node = first!;
    scope.touches.roles.server.add(operation);
    scope.touches.mention(PLACE.operation(operation), { node });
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
      for (const name of types
        .at(replies, "headers")
        .flatMap((one) => types.namesIn(one)))
        scope.touches.mention(
          PLACE.answerHeader(operation, response.status, name),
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
      touches.mention(PLACE.webhook(node.text), { node });
  });
}

export function scanSettings(
  scope: Scope,
  sight: Sight,
  call: ts.CallExpression,
): void {
  const declaration = scope.checker.getResolvedSignature(call)?.declaration;
  if (!scope.exports.holds(declaration)) return scanHeaders(scope, call);
  const [exported] = scope.exports.of(calledBy(scope, call));
  if (makesClient(exported)) scanClient(scope, call);
  else if (exported?.name === "readWebhook") scanWebhookNames(scope, call);
  else if (!exported) scanMock(scope, sight, call);
}
