// Code that reads or assigns a property, or names one in a type.
import ts from "typescript";
import { PLACE, Unknown } from "../../diff/sites.js";
import { at, type Field } from "../client/labels.js";
import { compare, enumsOf, readEach } from "./comparisons.js";
import { omit, read, useOperation, write } from "./deeds.js";
import { readEnvelope } from "./envelopes.js";
import { operationsBehind } from "./provenance.js";
import type { Scope } from "./scope.js";
import type { Sight } from "./sight.js";
import {
  isAssignment,
  isPlainAssignment,
  isStep,
  presenceTestAt,
  symbolAt,
} from "./syntax.js";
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
    read(scope, [at(PLACE.definition(definition.id))], {
      ...where,
      isFallback: true,
    });
  if (fields.length === 0) readEnvelope(scope, sight, node);
}

/** A type such as `Extract<Status, "lost">` or `Order & { status: "lost" }` names values. */
function scanNarrowing(scope: Scope, owner: ts.Type, node: ts.TypeNode): void {
  const { checker, types } = scope;
  const type = checker.getTypeFromTypeNode(node);
  if (enumsOf(scope, type).length === 0)
    compare(scope, enumsOf(scope, owner), literalsOf(type), { node });
  for (const name of ts.isTypeLiteralNode(node) ? types.namesIn(type) : []) {
    const held = fieldsIn(scope, owner, [name]).flatMap((field) => field.held);
    compare(scope, held, types.at([type], name).flatMap(literalsOf), { node });
  }
}

/** Whether a generic type gives the properties of its argument other names. */
function renamesKeys({ checker }: Scope, node: ts.TypeReferenceNode): boolean {
  const [alias] = symbolAt(node.typeName, checker)?.declarations ?? [];
  return Boolean(
    alias &&
    ts.isTypeAliasDeclaration(alias) &&
    ts.isMappedTypeNode(alias.type) &&
    alias.type.nameType,
  );
}

function scanType(scope: Scope, sight: Sight, node: ts.TypeNode): void {
  const { checker, touches } = scope;
  const typeOf = (one: ts.TypeNode): ts.Type =>
    checker.getTypeFromTypeNode(one);
  const named = (owner: ts.TypeNode, keys: ts.TypeNode): Field[] =>
    fieldsIn(scope, typeOf(owner), literalsOf(typeOf(keys)).map(String));
  const listKeys = (owner: ts.TypeNode, isEach: boolean): void => {
    const where = { node, doubt: "keys" } as const;
    for (const { held, owners } of fieldsIn(scope, typeOf(owner))) {
      if (held[0]) touches.mention(held[0].place, where);
      touches.build(isEach ? owners : [], where);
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
    readEach(scope, enumsOf(scope, typeOf(node.typeParameter.constraint)), {
      node,
    });
  } else if (ts.isTypeQueryNode(node)) {
    for (let name = node.exprName; ts.isQualifiedName(name); name = name.left) {
      const owner = checker.getTypeAtLocation(name.left);
      for (const { held } of fieldsIn(scope, owner, [name.right.text]))
        read(scope, held, { node: name.right });
    }
  } else if (ts.isIntersectionTypeNode(node)) {
    for (const literal of node.types.filter(ts.isTypeLiteralNode))
      for (const other of node.types)
        scanNarrowing(scope, typeOf(other), literal);
  } else if (ts.isTypeReferenceNode(node) && node.typeArguments) {
    const [owner, keys] = node.typeArguments;
    if (!owner) return;
    const name = node.typeName.getText();
    if (name === "Required") listKeys(owner, true);
    if (keys && (name === "Extract" || name === "Exclude"))
      scanNarrowing(scope, typeOf(owner), keys);
    if (renamesKeys(scope, node))
      sight.lose(typeOf(owner), "out", { node, doubt: "key" });
    for (const { held } of keys && !ts.isTypeOperatorNode(keys)
      ? named(owner, keys)
      : [])
      if (held[0]) touches.mention(held[0].place, { node });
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
  else if (ts.isTypeNode(node)) scanType(scope, sight, node);
  else if (ts.isForInStatement(node))
    sight.lose(checker.getTypeAtLocation(node.expression), "out", {
      node: node.expression,
      doubt: "key",
    });
  else {
    const [owner, key] = presenceTestAt(node) ?? [];
    if (!owner || !key) return;
    const names = literalsOf(checker.getTypeAtLocation(key)).map(String);
    for (const { held } of fieldsIn(
      scope,
      checker.getTypeAtLocation(owner),
      names,
    ))
      read(scope, held, { node });
  }
}
