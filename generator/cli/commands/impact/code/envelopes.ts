// Results, errors and webhooks. The runtime declares their properties once for all operations, so the
// declaration does not tell whose they are.
import ts from "typescript";
import type { ApiResponse } from "../../../../model/api.js";
import type { OperationPlan } from "../../../../plan/plan.js";
import { PLACE } from "../../diff/sites.js";
import { at } from "../client/labels.js";
import { responseFor } from "../../../../plan/outcomes.js";
import type { Circumstances } from "../touches.js";
import { read } from "./deeds.js";
import { operationsBehind } from "./provenance.js";
import type { Scope } from "./scope.js";
import type { Sight } from "./sight.js";
import { literalsOf, partsOf } from "./types.js";

interface Envelope {
  readonly kind: "success" | "failure" | "webhook";
  readonly type: ts.Type;
  /** The property that is read. */
  readonly name: string;
}

const MARKS = [
  ["failure", ["kind", "operation", "status"]],
  ["success", ["ok", "data", "status"]],
  ["webhook", ["name", "body", "id"]],
] as const;

function envelopeAt(
  { types, exports, labels }: Scope,
  node: ts.Node,
): Envelope | undefined {
  const [property] = types.propertiesAt(node);
  if (
    !property ||
    !exports.holds(property.declarations?.[0]) ||
    labels.fieldsOf(property).length > 0
  )
    return undefined;
  const type = types.accessAt(node)!.owner;
  const [kind] =
    MARKS.find(([, names]) =>
      names.every((name) => types.at([type], name).length > 0),
    ) ?? [];
  return kind && { kind, type, name: property.name };
}

/** The operations that an envelope may be from, each with the responses that it may hold. */
function answersIn(
  scope: Scope,
  node: ts.Node,
  { kind, type }: Envelope,
): [OperationPlan, readonly ApiResponse[], Circumstances][] {
  const { types, exports, touches } = scope;
  const used = [...touches.roles.client];
  const alike = used.filter(({ names }) => {
    const errors = types.ofSymbol(exports.named(names.error)).flatMap(partsOf);
    return (
      kind === "failure" &&
      types.membersOf(type).every((one) => errors.includes(one))
    );
  });
  const known = operationsBehind(scope, node);
  const operations = known ? [...known] : alike.length > 0 ? alike : used;
  const doubt = known || alike.length === 1 ? undefined : "untyped";
  const statuses = types.at([type], "status").flatMap(literalsOf);
  return operations.map((operation) => {
    const all = kind === "failure" ? operation.failures : operation.successes;
    const responses =
      statuses.length > 0
        ? all.filter((one) =>
            statuses.some((status) => responseFor(all, status) === one),
          )
        : all;
    return [
      operation,
      responses,
      { node, doubt, operations: () => new Set([operation]) },
    ];
  });
}

export function readEnvelope(scope: Scope, sight: Sight, node: ts.Node): void {
  const envelope = envelopeAt(scope, node);
  if (envelope?.name !== "body") return;
  if (envelope.kind === "webhook") {
    const names = scope.types.at([envelope.type], "name").flatMap(literalsOf);
    for (const { name, schema } of scope.labels.plan.api.payloads)
      if (names.includes(name))
        read(scope, scope.labels.heldBy(PLACE.webhook(name), [schema]), {
          node,
        });
    return;
  }
  // A body with no type may be read in any way.
  const isUntyped =
    scope.checker.getTypeAtLocation(node).flags & ts.TypeFlags.Unknown;
  for (const [operation, responses, where] of answersIn(
    scope,
    node,
    envelope,
  )) {
    read(scope, [at(PLACE.status(operation))], where);
    for (const response of responses)
      read(
        scope,
        [
          at(PLACE.status(operation, response.status)),
          ...scope.labels.heldByAnswer(operation, response),
        ],
        where,
      );
    for (const error of isUntyped
      ? scope.types.ofSymbol(scope.exports.named(operation.names.error))
      : [])
      sight.lose(error, "out", { ...where, doubt: "untyped" });
  }
}

/** `access` is compared with `values` at `node`. */
export function compareEnvelope(
  scope: Scope,
  access: ts.Node,
  values: readonly unknown[],
  node: ts.Node,
): void {
  const envelope = envelopeAt(scope, access);
  if (envelope?.kind === "webhook" && envelope.name === "name") {
    for (const value of values)
      scope.touches.mention(PLACE.webhook(String(value)), { node });
    return;
  }
  const isKind =
    envelope?.name === "kind" &&
    values.some((value) => value === "api" || value === "http");
  if (!envelope || !(isKind || envelope.name === "status")) return;
  for (const [operation, responses, where] of answersIn(
    scope,
    access,
    envelope,
  )) {
    const named = isKind
      ? responses
      : values.flatMap((value) => responseFor(responses, value) ?? []);
    // A status that is not declared may come to be, and is then another kind of failure.
    const isOpen =
      envelope.kind === "failure" &&
      (isKind ? values.includes("http") : named.length === 0);
    const places = [
      ...named.map(({ status }) => PLACE.status(operation, status)),
      ...(isOpen ? [PLACE.status(operation)] : []),
    ];
    read(scope, places.map(at), { ...where, node, isFallback: isKind });
  }
}
