// Code that reads or assigns a property, or names one in a type.
import ts from "typescript";
import { PLACE, Unknown } from "../../diff/sites.js";
import type { Field } from "../client/labels.js";
import { enumsOf } from "./comparisons.js";
import { omit, read, useOperation, write } from "./deeds.js";
import { readEnvelope } from "./envelopes.js";
import { operationsBehind } from "./provenance.js";
import type { Scope } from "./scope.js";
import type { Sight } from "./sight.js";
import { isAssignment, isPlainAssignment, isStep } from "./syntax.js";
import { isGeneric, literalsOf } from "./types.js";

function fieldsIn(
  { types, labels }: Scope,
  type: ts.Type,
  names = types.namesIn(type),
): Field[] {
  return names
    .flatMap((name) => types.propertiesNamed([type], name))
    .flatMap((one) => labels.fieldsOf(one));
}

function scanAccess(
  scope: Scope,
  sight: Sight,
  node: ts.Node,
  owner: ts.Type,
  key: ts.Node,
): void {
  const { types, labels, values, exports, checker } = scope;
  const { parent } = node;
  const keys = types.keysOf(key);
  const doubt = keys && keys.length > 1 ? ("key" as const) : undefined;
  const where = {
    node: key,
    doubt,
    operations: () => operationsBehind(scope, node),
  };
  const isAssigned = isAssignment(parent) && parent.left === node;
  if (!keys) {
    // An array's or a map's values keep their type.
    const isObject = types
      .membersOf(owner)
      .some((one) => isGeneric(one) || fieldsIn(scope, one).length > 0);
    if (isObject)
      sight.lose(owner, isAssigned ? "in" : "out", { ...where, doubt: "key" });
    return;
  }
  const fields = types
    .propertiesAt(node)
    .flatMap((one) => labels.fieldsOf(one));
  for (const field of fields) {
    if (field.serves) useOperation(scope, field.serves, "server", where);
    if (ts.isDeleteExpression(parent)) omit(scope, field, where);
    if (isAssigned)
      write(scope, field.held, (depth) => values.of(parent, depth), where);
    else if (isStep(parent))
      write(scope, field.held, () => [new Unknown("number")], where);
    else if (
      ts.isPropertyAccessExpression(parent) &&
      scope.origins.elementsOf(parent.parent)
    )
      write(
        scope,
        field.held,
        (depth) => values.of(parent.parent, depth),
        where,
      );
    if (!isAssigned || !isPlainAssignment(parent))
      read(scope, field.held, where);
  }
  const definition = exports.definitionOf(checker.getNonNullableType(owner));
  if (definition)
    scope.touches.add(
      PLACE.definition(definition.id),
      { kind: "read" },
      { ...where, isFallback: true },
    );
  if (fields.length === 0) readEnvelope(scope, sight, node);
}

function scanType(scope: Scope, node: ts.TypeNode): void {
  const { checker, touches } = scope;
  const typeOf = (one: ts.TypeNode): ts.Type =>
    checker.getTypeFromTypeNode(one);
  const named = (owner: ts.TypeNode, keys: ts.TypeNode): Field[] =>
    fieldsIn(scope, typeOf(owner), literalsOf(typeOf(keys)).map(String));
  const listKeys = (owner: ts.TypeNode, isEach: boolean): void => {
    const where = { node, doubt: "keys" } as const;
    for (const { held, owners } of fieldsIn(scope, typeOf(owner))) {
      if (held[0]) touches.add(held[0].place, { kind: "mention" }, where);
      for (const place of isEach ? owners : [])
        touches.add(place, { kind: "build", has: () => false }, where);
    }
  };
  if (ts.isIndexedAccessTypeNode(node)) {
    for (const { held, serves } of named(node.objectType, node.indexType)) {
      read(scope, held, { node });
      if (serves) useOperation(scope, serves, "server", { node });
    }
  } else if (
    ts.isTypeOperatorNode(node) &&
    node.operator === ts.SyntaxKind.KeyOfKeyword
  ) {
    const { parent } = node;
    listKeys(
      node.type,
      ts.isTypeReferenceNode(parent)
        ? parent.typeName.getText() === "Record"
        : ts.isMappedTypeNode(parent.parent),
    );
  } else if (ts.isMappedTypeNode(node) && node.typeParameter.constraint) {
    for (const { place, ...rest } of enumsOf(
      scope,
      typeOf(node.typeParameter.constraint),
    ))
      touches.add(place, { kind: "read" }, { ...rest, node });
  } else if (ts.isTypeReferenceNode(node) && node.typeArguments) {
    const [owner, keys] = node.typeArguments;
    if (owner && node.typeName.getText() === "Required") listKeys(owner, true);
    for (const { held } of owner && keys && !ts.isTypeOperatorNode(keys)
      ? named(owner, keys)
      : [])
      if (held[0]) touches.add(held[0].place, { kind: "mention" }, { node });
  }
}

export function scanProperties(
  scope: Scope,
  sight: Sight,
  node: ts.Node,
): void {
  const { checker } = scope;
  const access = scope.types.accessAt(node);
  if (access) scanAccess(scope, sight, node, access.owner, access.key);
  else if (ts.isTypeNode(node)) scanType(scope, node);
  else if (ts.isForInStatement(node))
    sight.lose(checker.getTypeAtLocation(node.expression), "out", {
      node: node.expression,
      doubt: "key",
    });
  else if (
    ts.isBinaryExpression(node) &&
    node.operatorToken.kind === ts.SyntaxKind.InKeyword
  ) {
    const names = literalsOf(checker.getTypeAtLocation(node.left)).map(String);
    for (const { held } of fieldsIn(
      scope,
      checker.getTypeAtLocation(node.right),
      names,
    ))
      read(scope, held, { node });
  }
}
