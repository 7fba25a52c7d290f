// Code that names what a client exports.
import ts from "typescript";
import type { Source } from "../../../../project/program/index.js";
import { PLACE, Unknown } from "../../diff/sites.js";
import type { Export } from "../client/exports.js";
import { at } from "../client/labels.js";
import { Roots } from "../client/roots.js";
import type { Circumstances, Doubt } from "../touches.js";
import {
  omitNewGroups,
  read,
  readAnswers,
  readItems,
  useOperation,
  write,
} from "./deeds.js";
import { calledBy } from "./provenance.js";
import type { Scope } from "./scope.js";
import { mockedBy } from "./settings.js";
import type { Sight } from "./sight.js";
import {
  eachNode,
  isAccess,
  isCalled,
  isImported,
  nameIn,
  symbolAt,
  targetOf,
  wholeOf,
} from "./syntax.js";
import { isOpaque } from "./types.js";

export interface Mention {
  readonly symbol: ts.Symbol;
  readonly node: ts.Node;
  /** Set where the export may be used in any way. */
  readonly doubt?: Doubt | undefined;
}

function isReExport({ parent }: ts.Node): boolean {
  return ts.isExportSpecifier(parent) || ts.isNamespaceExport(parent);
}

/** Whether a namespace is used for more than to name one of its members. */
function isUsedWhole({ types }: Scope, name: ts.Node): boolean {
  const whole = wholeOf(name);
  const { parent } = whole;
  if (
    isImported(name) ||
    isReExport(name) ||
    ts.isQualifiedName(parent) ||
    !ts.isExpression(whole)
  )
    return false;
  if (isAccess(parent) && parent.expression === whole)
    return !types.keysOf(types.accessAt(parent)!.key);
  const isTakenApart =
    ts.isVariableDeclaration(parent) &&
    ts.isObjectBindingPattern(parent.name) &&
    !parent.name.elements.some((one) => one.dotDotDotToken);
  return !isTakenApart;
}

/** The exports that a name or a key stands for. */
function mentionsAt(scope: Scope, node: ts.Node): Mention[] {
  const { checker, exports, types } = scope;
  if (ts.isCallExpression(node)) {
    const symbol = calledBy(scope, node);
    const name = nameIn(node.expression);
    return symbol && symbolAt(name, checker) !== symbol
      ? [{ symbol, node: name }]
      : [];
  }
  if (ts.isBindingElement(node) || ts.isElementAccessExpression(node))
    return types
      .propertiesAt(node)
      .map((one) => ({ symbol: targetOf(one, checker), node }));
  const symbol = ts.isIdentifier(node) && symbolAt(node, checker);
  if (!symbol) return [];
  if (ts.isImportSpecifier(node.parent) && checker.isUnknownSymbol(symbol)) {
    const isFound = checker.getSymbolAtLocation(
      node.parent.parent.parent.parent.moduleSpecifier,
    );
    const namesake = !isFound && exports.named(node.text);
    return namesake &&
      exports.of(namesake).some((one) => one.operation ?? one.definition)
      ? [{ symbol: namesake, node, doubt: "unresolved" }]
      : [];
  }
  if (!(symbol.flags & ts.SymbolFlags.ValueModule) || !isUsedWhole(scope, node))
    return [{ symbol, node }];
  return checker
    .getExportsOfModule(symbol)
    .map((one): Mention => ({
      symbol: targetOf(one, checker),
      node,
      doubt: "key",
    }))
    .filter((one) =>
      exports
        .of(one.symbol)
        .some(({ operation, name }) => name === operation?.names.call),
    );
}

/** Finds the mentions, and labels the types that they lead to. That must be done before any value is followed. */
export function findMentions(
  scope: Scope,
  sources: readonly Source[],
): Mention[] {
  const { exports, labels } = scope;
  const roots = new Roots(labels, exports, scope.types);
  const mentions: Mention[] = [];
  const add = (mention: Mention): void => {
    const [exported] = exports.of(mention.symbol);
    if (!exported) return;
    roots.label(mention.symbol);
    mentions.push(mention);
    // These stand for every operation, in types that are not ours.
    const isWhole =
      exported.name === "createTools" || exported.entry === "openapi";
    if (
      !isWhole ||
      exported.operation ||
      exported.definition ||
      isImported(mention.node)
    )
      return;
    for (const { names } of labels.plan.operations) {
      const symbol = exports.named(names.call);
      if (symbol)
        add({
          symbol,
          node: mention.node,
          doubt: exported.entry === "tools" ? "tool" : "package",
        });
    }
  };
  for (const { file } of sources)
    eachNode(file, (node) => {
      mentionsAt(scope, node).forEach(add);
      const mocked = ts.isCallExpression(node) ? mockedBy(scope, node) : [];
      for (const { names } of mocked) roots.label(exports.named(names.call)!);
    });
  return mentions;
}

function isType(node: ts.Node): boolean {
  return (
    (ts.findAncestor(node, ts.isTypeNode) !== undefined &&
      !ts.isExpressionWithTypeArguments(wholeOf(node).parent)) ||
    isReExport(node)
  );
}

function noteOperation(
  scope: Scope,
  sight: Sight,
  { entry, name: own, operation, wraps: name = own }: Export,
  { node, doubt }: Mention,
): void {
  if (!operation) return;
  const { types, exports, touches } = scope;
  const { names } = operation;
  const lost = entry === "tools" ? "tool" : doubt;
  const where = { node, doubt };
  const isIterator = name === names.items || name === names.pages;
  if (isIterator)
    touches.mention(PLACE.operation(operation, "pagination"), where);
  if (isType(node)) {
    touches.mention(PLACE.operation(operation), where);
    if (name === names.options)
      omitNewGroups(scope, operation, [], { node, isFallback: true });
    return;
  }
  useOperation(scope, operation, "client", where);
  const call = isCalled(node) ? wholeOf(node).parent : undefined;
  const options =
    call && ts.isCallExpression(call)
      ? call.arguments.map((one) => scope.checker.getTypeAtLocation(one))
      : [];
  omitNewGroups(scope, operation, options, {
    node,
    doubt: lost ?? (options.some(isOpaque) ? "untyped" : undefined),
  });
  const outer =
    call && (ts.isAwaitExpression(call.parent) ? call.parent : call);
  if (!outer || !ts.isExpressionStatement(outer.parent))
    readAnswers(scope, operation, { node, doubt: lost });
  if (name === names.items) readItems(scope, operation, where);
  for (const type of lost ? types.ofSymbol(exports.named(names.call)) : [])
    sight.lose(type, "out", { node, doubt: lost });
}

function noteDefinition(
  scope: Scope,
  sight: Sight,
  { entry, name, definition }: Export,
  { node, doubt }: Mention,
): void {
  if (!definition) return;
  const { types, exports, touches, labels } = scope;
  const { id, names, schema } = definition;
  const place = PLACE.definition(id);
  const [type] = types.ofSymbol(exports.named(names.type));
  touches.mention(place, { node, doubt });
  if (!type || isReExport(node)) return;
  const { parent } = wholeOf(node);
  if (doubt) sight.lose(type, "out", { node, doubt });
  if (name === names.type) {
    if (ts.isPropertyAccessExpression(parent))
      touches.mention(PLACE.export(entry, name, parent.name.text), { node });
    // The name of a scalar or a list is gone from the values that have it.
    if (!exports.definitionOf(type))
      read(scope, labels.heldBy(place, [schema]), { node, isFallback: true });
  } else if (name === names.values) read(scope, [at(place)], { node });
  else if (entry !== "mocks") {
    write(scope, labels.heldBy(place, [schema]), () => [new Unknown()], {
      node,
      doubt: "check",
    });
    sight.lose(type, "in", { node, doubt: "check" });
  }
}

export function noteMention(
  scope: Scope,
  sight: Sight,
  mention: Mention,
): void {
  const { touches, labels } = scope;
  const { node, doubt } = mention;
  const where: Circumstances = { node, doubt, isFallback: isImported(node) };
  for (const exported of scope.exports.of(mention.symbol)) {
    const { entry, name, operation, definition } = exported;
    for (const place of [PLACE.export(entry), PLACE.export(entry, name)])
      touches.mention(place, where);
    if (where.isFallback && !doubt) {
      const subject = operation
        ? PLACE.operation(operation)
        : definition && PLACE.definition(definition.id);
      if (subject) touches.mention(subject, where);
      continue;
    }
    noteOperation(scope, sight, exported, mention);
    noteDefinition(scope, sight, exported, mention);
    if (labels.plan.entries.get(entry)!.spans.get(name) === "payloads")
      for (const payload of labels.plan.api.payloads)
        touches.webhooks.add(payload.name);
  }
}
