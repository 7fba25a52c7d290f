// Small questions about types.
import ts from "typescript";

const NOTHING = ts.TypeFlags.Undefined | ts.TypeFlags.Void | ts.TypeFlags.Never;

export function partsOf(type: ts.Type): readonly ts.Type[] {
  // As `NoInfer<T>` is.
  if (type.flags & ts.TypeFlags.Substitution)
    return partsOf((type as ts.SubstitutionType).baseType);
  return type.isUnion() ? type.types : [type];
}

export function isOpaque({ flags }: ts.Type): boolean {
  return (flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown)) !== 0;
}

/** Whether it is a type parameter. */
export function isGeneric({ flags }: ts.Type): boolean {
  return (flags & ts.TypeFlags.TypeParameter) !== 0;
}

export function isNothing({ flags }: ts.Type): boolean {
  return (flags & NOTHING) !== 0;
}

export function isOptional({ flags }: ts.Symbol): boolean {
  return (flags & ts.SymbolFlags.Optional) !== 0;
}

export function hasObjectFlag(type: ts.Type, flag: ts.ObjectFlags): boolean {
  return (
    (type.flags & ts.TypeFlags.Object) !== 0 &&
    ((type as ts.ObjectType).objectFlags & flag) !== 0
  );
}

/** The strings, numbers and null that a type names. */
export function literalsOf(type: ts.Type): unknown[] {
  return partsOf(type).flatMap((part): unknown[] => {
    if (part.isStringLiteral() || part.isNumberLiteral()) return [part.value];
    return part.flags & ts.TypeFlags.Null ? [null] : [];
  });
}

/** Whether a type has no value but those that it names. */
export function isEnumerated(type: ts.Type): boolean {
  return partsOf(type).every(
    (part) => isNothing(part) || literalsOf(part).length > 0,
  );
}

export class Types {
  readonly checker: ts.TypeChecker;
  private readonly members = new Map<ts.Type, readonly ts.Type[]>();

  constructor(checker: ts.TypeChecker) {
    this.checker = checker;
  }

  /** The type that a symbol names, or else that of its value. */
  ofSymbol(symbol: ts.Symbol | undefined): ts.Type[] {
    if (!symbol) return [];
    const { checker } = this;
    if (!(symbol.flags & ts.SymbolFlags.Type))
      return [checker.getTypeOfSymbol(symbol)];
    const type = checker.getDeclaredTypeOfSymbol(symbol);
    const isDeferred = type.flags & ts.TypeFlags.InstantiableNonPrimitive;
    return [(isDeferred && checker.getBaseConstraintOfType(type)) || type];
  }

  /** The members of a union, where a promise counts as what it gives. */
  membersOf(type: ts.Type): readonly ts.Type[] {
    let members = this.members.get(type);
    if (!members) {
      const awaited = partsOf(type).flatMap((part) =>
        this.isObject(part) && part.getProperty("then")
          ? partsOf(this.checker.getAwaitedType(part) ?? part)
          : part,
      );
      members = [...new Set(awaited)].filter((part) => !isNothing(part));
      this.members.set(type, members);
    }
    return members;
  }

  isObject(type: ts.Type): boolean {
    return type.isIntersection()
      ? type.types.every((part) => this.isObject(part) || isGeneric(part))
      : (type.flags & (ts.TypeFlags.Object | ts.TypeFlags.NonPrimitive)) !== 0;
  }

  typeArgumentsOf(type: ts.Type): readonly ts.Type[] {
    if (!hasObjectFlag(type, ts.ObjectFlags.Reference)) return [];
    const { target } = type as ts.TypeReference;
    // The last may stand for `this`.
    return this.checker
      .getTypeArguments(type as ts.TypeReference)
      .slice(0, target.typeParameters?.length ?? 0);
  }

  /** The types of what an array, a set, a map or a stream holds. */
  elementsOf(type: ts.Type): readonly ts.Type[] | undefined {
    const types = this.typeArgumentsOf(type);
    if (this.checker.isTupleType(type) || this.checker.isArrayType(type))
      return types;
    const name = types.length > 0 ? type.getSymbol()?.name : "";
    if (/^(Readonly)?Map$/.test(name ?? "")) return types.slice(1);
    return /(Iterable|Iterator|Generator|Set|Stream|ArrayLike|ConcatArray)$/.test(
      name ?? "",
    )
      ? types.slice(0, 1)
      : undefined;
  }

  /** The types of a map's values. */
  indexedOf(type: ts.Type): ts.Type[] {
    return this.checker.getIndexInfosOfType(type).map((info) => info.type);
  }

  private objectsIn(types: readonly ts.Type[]): ts.Type[] {
    return types.flatMap(partsOf).filter((type) => this.isObject(type));
  }

  namesIn(type: ts.Type): string[] {
    return this.objectsIn([type]).flatMap((one) =>
      one.getProperties().map(({ name }) => name),
    );
  }

  propertiesNamed(types: readonly ts.Type[], name: string): ts.Symbol[] {
    return this.objectsIn(types).flatMap(
      (type) => type.getProperty(name) ?? [],
    );
  }

  /** The types at the end of a path of properties. */
  at(types: readonly ts.Type[], ...path: string[]): ts.Type[] {
    return path.reduce(
      (owners, name) =>
        this.propertiesNamed(owners, name).map((one) =>
          this.checker.getTypeOfSymbol(one),
        ),
      [...types],
    );
  }

  signaturesOf(types: readonly ts.Type[]): ts.Signature[] {
    return this.objectsIn(types).flatMap((type) => type.getCallSignatures());
  }

  parametersOf(signature: ts.Signature): ts.Type[] {
    return signature.parameters.flatMap((parameter) => {
      const type = this.checker.getTypeOfSymbol(parameter);
      const declaration = parameter.valueDeclaration;
      const isRest =
        declaration &&
        ts.isParameter(declaration) &&
        declaration.dotDotDotToken;
      return (isRest && this.elementsOf(type)) || [type];
    });
  }

  /** Whether it takes any number of arguments. */
  isEndless({ parameters, declaration }: ts.Signature): boolean {
    const last = parameters.at(-1);
    return Boolean(
      last &&
      declaration &&
      ts.hasRestParameter(declaration) &&
      !this.checker.isTupleType(this.checker.getTypeOfSymbol(last)),
    );
  }

  /** The types of all that these functions take. */
  argumentsOf(types: readonly ts.Type[]): ts.Type[] {
    return this.signaturesOf(types).flatMap((one) => this.parametersOf(one));
  }

  resultsOf(types: readonly ts.Type[]): ts.Type[] {
    return this.signaturesOf(types).flatMap((one) =>
      this.membersOf(one.getReturnType()),
    );
  }

  /** The keys that an access or a binding may have. Absent where that is not known. */
  keysOf(key: ts.Node): string[] | undefined {
    const { parent } = key;
    const isComputed =
      ts.isElementAccessExpression(parent) || ts.isComputedPropertyName(key);
    if (!isComputed) return [(key as ts.Identifier).text];
    const type = this.checker.getTypeAtLocation(
      ts.isComputedPropertyName(key) ? key.expression : key,
    );
    return isEnumerated(type) ? literalsOf(type).map(String) : undefined;
  }

  /** What an access or a binding takes a property from, and the node that says which. */
  accessAt(node: ts.Node): { owner: ts.Type; key: ts.Node } | undefined {
    const typeAt = (one: ts.Node): ts.Type =>
      this.checker.getTypeAtLocation(one);
    if (ts.isPropertyAccessExpression(node))
      return { owner: typeAt(node.expression), key: node.name };
    if (ts.isElementAccessExpression(node))
      return { owner: typeAt(node.expression), key: node.argumentExpression };
    if (
      ts.isBindingElement(node) &&
      ts.isObjectBindingPattern(node.parent) &&
      !node.dotDotDotToken
    )
      return {
        owner: typeAt(node.parent),
        key: node.propertyName ?? node.name,
      };
    return undefined;
  }

  /** The properties that an access or a binding may give. */
  propertiesAt(node: ts.Node): ts.Symbol[] {
    const access = this.accessAt(node);
    if (!access) return [];
    const owner =
      this.checker.getBaseConstraintOfType(access.owner) ?? access.owner;
    return (this.keysOf(access.key) ?? []).flatMap((name) =>
      this.propertiesNamed([owner], name),
    );
  }
}
