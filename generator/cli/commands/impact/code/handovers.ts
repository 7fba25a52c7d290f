// The points at which code gives a value where a type is expected.
import ts from "typescript";
import { searchIn } from "./comparisons.js";
import { omit, write } from "./deeds.js";
import type { Occasion } from "./flow.js";
import type { Flows } from "./flows.js";
import { passThrough } from "./generics.js";
import { isLiteral } from "./origins.js";
import type { Scope } from "./scope.js";
import type { Sight } from "./sight.js";
import {
  calleeOf,
  isAssignment,
  isCast,
  isInvocation,
  nameIn,
  returningFrom,
  type Invocation,
} from "./syntax.js";
import { isOpaque, partsOf } from "./types.js";

/** The expressions that an invocation passes, each with the node that knows its expected type. */
function argumentsOf(
  node: Invocation,
): [value: ts.Expression, typed: ts.Expression][] {
  if (!ts.isJsxOpeningLikeElement(node))
    return (node.arguments ?? []).map((one) => [one, one]);
  const children =
    ts.isJsxElement(node.parent) && node.parent.openingElement === node
      ? node.parent.children
      : [];
  return [...node.attributes.properties, ...children].flatMap(
    (one): [ts.Expression, ts.Expression][] => {
      if (ts.isJsxSpreadAttribute(one))
        return [[one.expression, node.attributes]];
      const given = ts.isJsxAttribute(one) ? one.initializer : one;
      const value =
        given &&
        (ts.isJsxExpression(given)
          ? given.expression
          : ts.isStringLiteral(given) && given);
      return value ? [[value, value]] : [];
    },
  );
}

export class Handovers {
  private readonly scope: Scope;
  private readonly sight: Sight;
  private readonly flows: Flows;

  constructor(scope: Scope, sight: Sight, flows: Flows) {
    this.scope = scope;
    this.sight = sight;
    this.flows = flows;
  }

  scan(node: ts.Node): void {
    const { checker, origins } = this.scope;
    const give = (
      value: ts.Expression,
      target: ts.Type | undefined,
      doubt: Occasion["doubt"],
    ): void =>
      target && this.flows.give(value, target, { anchor: value, doubt });
    const from = ts.isExpression(node) && returningFrom(node);
    // The standard library only tests what a callback such as `filter`'s gives, or keeps its type.
    if (from)
      give(
        node,
        checker.getContextualType(node),
        !from.type && origins.callsLibrary(from.parent) ? undefined : "untyped",
      );
    if (isInvocation(node)) this.scanInvocation(node);
    else if (isCast(node))
      give(node.expression, checker.getTypeFromTypeNode(node.type), "cast");
    else if (ts.isSatisfiesExpression(node))
      give(node.expression, checker.getTypeFromTypeNode(node.type), undefined);
    else if (ts.isYieldExpression(node) && node.expression)
      give(
        node.expression,
        checker.getContextualType(node.expression),
        "untyped",
      );
    else if (
      ts.isTaggedTemplateExpression(node) &&
      ts.isTemplateExpression(node.template)
    ) {
      for (const { expression } of node.template.templateSpans)
        give(expression, checker.getContextualType(expression), "untyped");
    } else if (ts.isThrowStatement(node))
      give(node.expression, checker.getAnyType(), "untyped");
    else if (isAssignment(node)) this.scanAssignment(node);
    else if (ts.isBindingElement(node) && node.initializer)
      give(
        node.initializer,
        checker.getContextualType(node.initializer),
        "untyped",
      );
    else if (ts.isForOfStatement(node)) this.scanLoop(node);
    else if (
      ts.isHeritageClause(node) &&
      node.token === ts.SyntaxKind.ImplementsKeyword
    ) {
      const anchor = node.parent.name ?? node;
      for (const type of node.types)
        this.flows.giveType(
          checker.getTypeAtLocation(node.parent),
          checker.getTypeAtLocation(type),
          { anchor, doubt: "untyped" },
        );
    } else if (
      ts.isVariableDeclaration(node) ||
      ts.isParameter(node) ||
      ts.isPropertyDeclaration(node)
    ) {
      const type = node.type ?? ts.getJSDocType(node);
      if (type && node.initializer)
        give(node.initializer, checker.getTypeFromTypeNode(type), "untyped");
    }
  }

  /** A loop that declares nothing assigns each element. */
  private scanLoop({ initializer, expression }: ts.ForOfStatement): void {
    const { checker, types } = this.scope;
    if (ts.isVariableDeclarationList(initializer)) return;
    const target = checker.getTypeAtLocation(initializer);
    for (const type of types.elementsOf(
      checker.getTypeAtLocation(expression),
    ) ?? [])
      this.flows.giveType(type, target, {
        anchor: initializer,
        doubt: "untyped",
      });
  }

  private scanAssignment({ left, right }: ts.BinaryExpression): void {
    const { checker } = this.scope;
    const isPattern =
      ts.isObjectLiteralExpression(left) || ts.isArrayLiteralExpression(left);
    const target = isPattern
      ? checker.getTypeAtLocation(left)
      : (checker.getContextualType(right) ?? checker.getTypeAtLocation(left));
    const declaration = checker.getSymbolAtLocation(left)?.valueDeclaration;
    // The type of `let x;` follows what is assigned to it.
    if (
      declaration &&
      ts.isVariableDeclaration(declaration) &&
      !declaration.type &&
      isOpaque(target)
    )
      return;
    this.flows.give(right, target, { anchor: right, doubt: "untyped" });
  }

  private scanInvocation(node: Invocation): void {
    const { scope, flows, sight } = this;
    const { checker, origins, exports, types } = scope;
    if (searchIn(scope, node)) return;
    const signature = checker.getResolvedSignature(node);
    // That of a tag such as `<li>` is made up by the compiler, and is in no file.
    const declaration = signature?.declaration?.parent && signature.declaration;
    const isOwn =
      origins.isOwn(declaration) &&
      !declaration!.getSourceFile().isDeclarationFile;
    const isLibrary = origins.isLibrary(declaration);
    const isPackage =
      declaration && !isOwn && !exports.holds(declaration) && !isLibrary;
    const anchor = nameIn(calleeOf(node));
    const isTest =
      signature &&
      (checker.getTypePredicateOfSignature(signature) ||
        (isLibrary && anchor.getText() === "Boolean"));
    // React only compares the dependencies of a hook.
    const given = argumentsOf(node).filter(
      ([, typed]) =>
        !isPackage ||
        !partsOf(checker.getContextualType(typed) ?? checker.getAnyType()).some(
          ({ aliasSymbol }) => aliasSymbol?.name === "DependencyList",
        ),
    );
    const values = given.map(([value]) => value);
    // An object that is changed later has more origins than its literal.
    const literals = new Set(
      values
        .map((value) => origins.of(value))
        .filter((all) => all.every(isLiteral))
        .flat(),
    );
    const parameters =
      signature && declaration ? types.parametersOf(signature) : [];
    const declared = isOwn ? this.implementationOf(declaration!) : undefined;
    for (const [index, type] of (node.typeArguments ?? []).entries()) {
      const parameter = declared?.typeParameters?.[index];
      if (parameter)
        sight.bind(parameter, checker.getTypeFromTypeNode(type), type);
    }

    for (const [index, [argument, typed]] of given.entries()) {
      const value = ts.isSpreadElement(argument)
        ? argument.expression
        : argument;
      const source = checker.getTypeAtLocation(argument);
      const target =
        (ts.isSpreadElement(argument)
          ? parameters[index]
          : checker.getContextualType(typed)) ?? checker.getAnyType();
      const isQuiet =
        isTest ||
        (exports.holds(declaration) && isOpaque(target)) ||
        (isLibrary && types.signaturesOf([target]).length > 0);
      const occasion = {
        anchor,
        literals,
        doubt: isQuiet ? undefined : isPackage ? "package" : "untyped",
      } as const;
      if (!ts.isSpreadElement(argument)) flows.give(value, target, occasion);
      else this.giveSpread(value, parameters.slice(index), occasion);

      if ((isPackage || isLibrary) && declaration?.typeParameters && !isTest)
        passThrough(
          scope,
          sight,
          value,
          values,
          isPackage ? signature!.getReturnType() : undefined,
        );
      const general = declared && this.declaredType(declared, argument, index);
      if (general && general !== target && sight.carries(source))
        flows.giveType(source, general, { ...occasion, anchor: value });
    }
    if (ts.isJsxOpeningLikeElement(node)) return this.scanProps(node);
    if (values.some(ts.isSpreadElement)) return;
    for (const [index, type] of parameters.entries()) {
      const parameter = declaration!.parameters[index];
      if (
        index >= given.length &&
        !(parameter && ts.isParameter(parameter) && parameter.initializer)
      )
        flows.giveNothing(type, anchor);
    }
  }

  /** The signature that a function's body sees: with its type parameters, and behind its overloads. */
  private implementationOf(
    declaration: ts.SignatureDeclaration | ts.JSDocSignature,
  ): ts.Signature | undefined {
    const { checker } = this.scope;
    if (ts.isJSDocSignature(declaration)) return undefined;
    const body = (
      declaration.name && checker.getSymbolAtLocation(declaration.name)
    )?.declarations
      ?.filter(ts.isFunctionLike)
      .find((one) => "body" in one && one.body);
    return checker.getSignatureFromDeclaration(body ?? declaration);
  }

  /** The last of `parameters` takes all that is left. */
  private giveSpread(
    list: ts.Node,
    parameters: readonly ts.Type[],
    occasion: Occasion,
  ): void {
    const { checker, origins, types } = this.scope;
    const targetAt = (index: number): ts.Type =>
      parameters[index] ?? parameters.at(-1) ?? checker.getAnyType();
    for (const origin of origins.of(list)) {
      const type = checker.getTypeAtLocation(origin);
      const elements = origins.elementsOf(origin);
      // A value that is not made in the list is read where the list is given.
      if (
        elements?.some(
          (one) => origin === list || origins.of(one).some(isLiteral),
        )
      )
        elements.forEach((one, index) =>
          this.flows.give(one, targetAt(index), occasion),
        );
      else if (isOpaque(type))
        for (const target of parameters)
          this.flows.giveType(type, target, occasion);
      else
        types
          .elementsOf(type)
          ?.forEach((one, index) =>
            this.flows.giveType(one, targetAt(index), occasion),
          );
    }
  }

  /** The type that a function declares for an argument, with its type parameters. */
  private declaredType(
    signature: ts.Signature,
    argument: ts.Node,
    index: number,
  ): ts.Type | undefined {
    const { types } = this.scope;
    const parameters = types.parametersOf(signature);
    const attribute = argument.parent.parent;
    if (ts.isJsxAttribute(attribute))
      return types.at(parameters.slice(0, 1), attribute.name.getText())[0];
    return ts.isCallOrNewExpression(argument.parent)
      ? parameters[index]
      : undefined;
  }

  /** A component whose props are a client's type is given each field as an attribute. */
  private scanProps({ attributes, tagName }: ts.JsxOpeningLikeElement): void {
    const { checker, labels, types, origins } = this.scope;
    const target = checker.getContextualType(attributes);
    if (
      !target ||
      (attributes.properties.every(ts.isJsxSpreadAttribute) &&
        attributes.properties.length > 0)
    )
      return;
    for (const property of types
      .membersOf(target)
      .flatMap((one) => one.getProperties())) {
      for (const field of labels.fieldsOf(property)) {
        const has = (name: string): boolean =>
          !origins.memberOf(attributes, name).includes(undefined);
        if (!has(property.name)) omit(this.scope, field, { node: tagName });
        this.scope.touches.build(field.owners, { node: tagName }, has);
        for (const node of origins.memberOf(attributes, property.name))
          if (typeof node === "object")
            write(
              this.scope,
              field.held,
              (depth) => this.scope.values.of(node, depth),
              { node },
            );
      }
    }
  }
}
