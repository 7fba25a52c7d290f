// Follows a value back, through variables, parameters, properties and results, to the expressions that made it.
import ts from "typescript";
import { append } from "../../../../support/collections.js";
import type { UserProgram } from "../../../../project/program/index.js";
import {
  eachNode,
  initializerOf,
  isAccess,
  isAssignment,
  isCalled,
  isImported,
  isInvocation,
  isStep,
  passedOn,
  returningFrom,
  symbolAt,
} from "./syntax.js";
import {
  isNothing,
  isOpaque,
  isOptional,
  partsOf,
  type Types,
} from "./types.js";

/** Where a value is given to a name. `undefined` stands for no value. */
type Inflow = ts.Node | undefined;

type Member = Inflow | "unknown";

const ADDERS = ["push", "unshift", "splice", "fill", "add"];

/** A way back that is longer than this ends where it is. */
const MOST_STEPS = 200;

/** So does one through more properties of properties than this. */
const MOST_NESTING = 40;

export function isLiteral(
  node: ts.Node,
): node is ts.ObjectLiteralExpression | ts.JsxAttributes {
  return ts.isObjectLiteralExpression(node) || ts.isJsxAttributes(node);
}

/** Whether a function may also be called through a type that declares its like. */
function mayStandIn({ parent }: ts.Node): boolean {
  const owner =
    ts.isPropertyAssignment(parent) || ts.isPropertyDeclaration(parent)
      ? parent.parent
      : parent;
  return (
    ts.isObjectLiteralExpression(owner) ||
    (ts.isClassLike(owner) && owner.heritageClauses !== undefined)
  );
}

export class Origins {
  private readonly program: ts.Program;
  private readonly types: Types;
  private readonly files: ReadonlySet<ts.SourceFile>;
  /** The arguments of each parameter, and what is assigned to each variable. */
  private readonly inflows = new Map<ts.Node, Inflow[]>();
  /** What is added to each array after it is made. */
  private readonly additions = new Map<ts.Node, ts.Node[]>();
  private readonly results = new Map<ts.Node, ts.Node[]>();
  /** The declarations whose objects are changed after they are made. */
  private readonly changed = new Set<ts.Node>();
  private readonly answers = new Map<ts.Node, Map<string, unknown>>();
  private nesting = 0;
  private readonly called = new Set<ts.Node>();
  /** Declarations that may also get values in ways that are not followed. */
  private readonly open = new Set<ts.Node>();

  constructor({ program, sources }: UserProgram, types: Types) {
    this.program = program;
    this.types = types;
    this.files = new Set(sources.map(({ file }) => file));
    for (const { file, isPartial } of sources)
      eachNode(file, (node) => this.index(node, isPartial));
    // An object that is changed under one name is changed under all.
    for (const declaration of this.changed) {
      this.open.add(declaration);
      const { initializer } = declaration as ts.VariableDeclaration;
      for (const value of [
        initializer,
        ...(this.inflows.get(declaration) ?? []),
      ])
        if (value) this.markChanged(value);
    }
  }

  /** Whether the user wrote this. */
  isOwn(node: ts.Node | undefined): boolean {
    return node !== undefined && this.files.has(node.getSourceFile());
  }

  /** Whether the standard library declares this. */
  isLibrary(node: ts.Node | undefined): boolean {
    return (
      node !== undefined &&
      this.program.isSourceFileDefaultLibrary(node.getSourceFile())
    );
  }

  callsLibrary(node: ts.Node): node is ts.CallExpression {
    return (
      ts.isCallExpression(node) &&
      this.isLibrary(this.types.checker.getResolvedSignature(node)?.declaration)
    );
  }

  /** Literals, and the expressions at which the way back ends. A call that adds to an array stands for its arguments. */
  of(node: ts.Node): ts.Node[] {
    return this.trace(node).filter((one) => one !== undefined);
  }

  /** What any object of the user's type is given for the property that a node reads. It need not be all. */
  everGivenTo(node: ts.Node): ts.Node[] {
    return this.types
      .propertiesAt(node)
      .flatMap(({ declarations = [] }) => declarations)
      .flatMap((one) => [...(this.inflows.get(one) ?? []), initializerOf(one)])
      .filter((one) => this.isOwn(one)) as ts.Node[];
  }

  /** What a function of the user's returns. */
  resultsOf(declaration: ts.Node): readonly ts.Node[] {
    return this.results.get(declaration) ?? [];
  }

  /** The elements of an origin that lists some. */
  elementsOf(origin: ts.Node): readonly ts.Expression[] | undefined {
    if (ts.isArrayLiteralExpression(origin)) return origin.elements;
    return this.addedTo(origin) && (origin as ts.CallExpression).arguments;
  }

  /** The values that an object may have under a key. */
  memberOf(object: ts.Node, name: string): Member[] {
    const members = this.trace(object).flatMap((origin): Member[] => {
      if (!origin) return [undefined];
      if (isLiteral(origin))
        return this.once(origin, `.${name}`, ["unknown"], () =>
          this.memberOfLiteral(origin, name),
        );
      return isNothing(this.types.checker.getTypeAtLocation(origin))
        ? [undefined]
        : ["unknown"];
    });
    return [...new Set(members)];
  }

  /** Works each answer out once, since the ways back multiply. A question that leads back to itself gets `meanwhile`. */
  private once<T>(
    node: ts.Node,
    question: string,
    meanwhile: T,
    answer: () => T,
  ): T {
    const answers = this.answers.get(node) ?? new Map<string, unknown>();
    this.answers.set(node, answers);
    if (!answers.has(question)) {
      if (this.nesting >= MOST_NESTING) return meanwhile;
      answers.set(question, meanwhile);
      this.nesting++;
      answers.set(question, answer());
      this.nesting--;
    }
    return answers.get(question) as T;
  }

  private memberOfLiteral(
    literal: ts.ObjectLiteralExpression | ts.JsxAttributes,
    name: string,
  ): Member[] {
    const values: Member[] = [];
    for (const property of [...literal.properties].reverse()) {
      if (
        ts.isSpreadAssignment(property) ||
        ts.isJsxSpreadAttribute(property)
      ) {
        const { expression } = property;
        const type = this.types.checker.getTypeAtLocation(expression);
        if (
          !isOpaque(type) &&
          this.types.at([type], name).length +
            this.types.indexedOf(type).length ===
            0
        )
          continue;
        const spread = this.memberOf(expression, name);
        values.push(...spread.filter((one) => one !== undefined));
        const isSure = partsOf(type).every((part) => {
          const own = part.getProperty(name);
          return own && (!isOptional(own) || !spread.includes(undefined));
        });
        if (isSure) return values;
      } else {
        const keys = this.types.keysOf(property.name);
        if (!keys) values.push("unknown");
        else if (keys.includes(name))
          return [...values, initializerOf(property) ?? property];
      }
    }
    return [...values, undefined];
  }

  private declarationOf(node: ts.Node): ts.Declaration | undefined {
    return symbolAt(node, this.types.checker)?.valueDeclaration;
  }

  private trace(node: ts.Node): Inflow[] {
    const origins: Inflow[] = [];
    const reached = new Set<Inflow>([node]);
    for (const one of reached) {
      const earlier =
        one &&
        reached.size <= MOST_STEPS &&
        this.once(one, "before", undefined, () => this.before(one));
      if (!earlier || earlier.includes(one)) origins.push(one);
      for (const next of earlier || []) reached.add(next);
    }
    return origins;
  }

  /** One step back. The node itself is among the results where these are not all. */
  private before(node: ts.Node): Inflow[] | undefined {
    if (ts.isIdentifier(node)) return this.beforeName(node);
    if (ts.isCallExpression(node)) {
      const declaration =
        this.types.checker.getResolvedSignature(node)?.declaration;
      // What a generic function gives depends on who calls it.
      return declaration?.typeParameters
        ? undefined
        : declaration && this.results.get(declaration);
    }
    if (ts.isParameter(node) || ts.isVariableDeclaration(node))
      return this.beforeDeclaration(node, node);
    const access = this.types.accessAt(node);
    if (!access) return passedOn(node);
    const [name, other] = this.types.keysOf(access.key) ?? [];
    if (name === undefined || other !== undefined) return undefined;
    const [property] = this.types.propertiesAt(node);
    const declaration = property?.valueDeclaration;
    if (declaration && ts.isVariableDeclaration(declaration))
      return this.beforeDeclaration(declaration, node);
    const owner = isAccess(node) ? node.expression : node.parent.parent;
    const values = this.memberOf(owner, name);
    const fallback = ts.isBindingElement(node) ? node.initializer : undefined;
    return values.flatMap((value) =>
      value === "unknown" ? [node, fallback ?? node] : [value ?? fallback],
    );
  }

  private beforeName(name: ts.Identifier): Inflow[] | undefined {
    const declaration = this.declarationOf(name);
    if (!declaration || !this.isOwn(declaration)) return undefined;
    if (ts.isExportAssignment(declaration)) return [declaration.expression];
    if (ts.isBindingElement(declaration))
      return [
        this.open.has(declaration) ? name : declaration,
        ...(this.inflows.get(declaration) ?? []),
      ];
    return ts.isParameter(declaration) || ts.isVariableDeclaration(declaration)
      ? this.beforeDeclaration(declaration, name)
      : undefined;
  }

  private beforeDeclaration(
    declaration: ts.ParameterDeclaration | ts.VariableDeclaration,
    use: ts.Node,
  ): Inflow[] | undefined {
    const { initializer, parent } = declaration;
    const inflows = this.inflows.get(declaration);
    const isParameter = ts.isParameter(declaration);
    const isOpen =
      this.open.has(declaration) ||
      (isParameter
        ? !this.called.has(parent) || this.open.has(parent)
        : !initializer && (!inflows || !ts.isVariableStatement(parent.parent)));
    const given =
      isParameter && !isOpen ? [] : initializer ? [initializer] : [];
    return [
      ...given,
      ...(inflows ?? []).map((one) => one ?? initializer),
      ...(this.additions.get(declaration) ?? []),
      ...(isOpen ? [use] : []),
    ];
  }

  /** The array that a call such as `push` adds to. */
  private addedTo(node: ts.Node): ts.Expression | undefined {
    if (
      !ts.isCallExpression(node) ||
      !ts.isPropertyAccessExpression(node.expression)
    )
      return undefined;
    const { name, expression } = node.expression;
    const isAdder =
      ADDERS.includes(name.text) &&
      this.types.elementsOf(
        this.types.checker.getNonNullableType(
          this.types.checker.getTypeAtLocation(expression),
        ),
      );
    return isAdder ? expression : undefined;
  }

  private markChanged(node: ts.Node): void {
    let root = node;
    while (isAccess(root) || ts.isNonNullExpression(root))
      root = root.expression;
    const declaration = this.declarationOf(root);
    if (declaration) this.changed.add(declaration);
  }

  private indexChange(target: ts.Expression, value: ts.Node): void {
    if (ts.isIdentifier(target)) {
      const declaration = this.declarationOf(target);
      if (declaration) append(this.inflows, declaration, value);
    } else if (!isAccess(target)) {
      eachNode(
        target,
        (node) => ts.isIdentifier(node) && this.markChanged(node),
      );
    } else {
      // A write to a property of a client's type is seen where it is made.
      const properties = this.types.propertiesAt(target);
      const isOwn = properties.some((one) => this.isOwn(one.declarations?.[0]));
      if (isOwn || properties.length === 0) this.markChanged(target);
      for (const { valueDeclaration } of isOwn ? properties : [])
        append(this.inflows, valueDeclaration, value);
    }
  }

  private indexLiteral(literal: ts.ObjectLiteralExpression): void {
    const type = this.types.checker.getContextualType(literal);
    for (const property of type ? literal.properties : []) {
      const [name = ""] =
        (property.name && this.types.keysOf(property.name)) ?? [];
      for (const { valueDeclaration } of this.types.propertiesNamed(
        [type!],
        name,
      )) {
        if (this.isOwn(valueDeclaration))
          append(this.inflows, valueDeclaration, initializerOf(property));
      }
    }
  }

  private indexInvocation(
    node: ts.CallLikeExpression,
    values: readonly ts.Node[],
  ): void {
    const declaration =
      this.types.checker.getResolvedSignature(node)?.declaration;
    if (
      !declaration ||
      ts.isJSDocSignature(declaration) ||
      !this.isOwn(declaration)
    )
      return;
    if (!mayStandIn(declaration)) this.called.add(declaration);
    const isSpread = values.some(ts.isSpreadElement);
    for (const [index, parameter] of declaration.parameters.entries()) {
      if (isSpread || parameter.dotDotDotToken) this.open.add(parameter);
      else append(this.inflows, parameter, values[index]);
    }
  }

  private index(node: ts.Node, isPartial: boolean): void {
    const from = ts.isExpression(node) && returningFrom(node);
    if (from) append(this.results, from, node);
    if (ts.isObjectLiteralExpression(node)) this.indexLiteral(node);
    else if (isAssignment(node)) this.indexChange(node.left, node);
    else if (isStep(node)) this.indexChange(node.operand, node);
    else if (isInvocation(node)) {
      const values = ts.isJsxOpeningLikeElement(node)
        ? [node.attributes]
        : (node.arguments ?? []);
      this.indexInvocation(node, values);
      const array = this.addedTo(node);
      const declaration =
        array && ts.isIdentifier(array) && this.declarationOf(array);
      if (declaration) append(this.additions, declaration, node);
      if (array && !(declaration && ts.isVariableDeclaration(declaration)))
        this.markChanged(array);
      if (
        values[0] &&
        ts.isCallExpression(node) &&
        node.expression.getText() === "Object.assign"
      )
        this.markChanged(values[0]);
    } else if (ts.isIdentifier(node) && !isCalled(node)) {
      this.indexMention(node, isPartial);
    }
  }

  /** A function that is passed on, or that a template may call, has callers that are not seen. */
  private indexMention(name: ts.Identifier, isPartial: boolean): void {
    const { parent } = name;
    const isLink =
      ts.isExportSpecifier(parent) ||
      ts.isJsxClosingElement(parent) ||
      isImported(name);
    if (isLink && !isPartial) return;
    const declaration = this.declarationOf(name);
    if (
      !declaration ||
      (declaration === parent &&
        !isPartial &&
        !ts.isShorthandPropertyAssignment(parent))
    )
      return;
    const value = ts.hasOnlyExpressionInitializer(declaration)
      ? declaration.initializer
      : declaration;
    if (value && ts.isFunctionLike(value)) this.open.add(value);
  }
}
