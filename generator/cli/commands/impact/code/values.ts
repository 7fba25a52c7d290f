// The values that an expression may have, as far as the code spells them out.
import ts from "typescript";
import { Unknown } from "../../diff/sites.js";
import type { Origins } from "./origins.js";
import { initializerOf } from "./syntax.js";
import {
  isGeneric,
  isEnumerated,
  isNothing,
  isOpaque,
  literalsOf,
  type Types,
} from "./types.js";

const MOST_NESTING = 8;

export class Values {
  private readonly types: Types;
  private readonly origins: Origins;
  private readonly known = new Map<ts.Node, unknown[]>();

  constructor(types: Types, origins: Origins) {
    this.types = types;
    this.origins = origins;
  }

  /** Those that lie `depth` arrays or maps below it. */
  of(node: ts.Node, depth = 0, nesting = 0): unknown[] {
    const values = this.origins.of(node).flatMap((origin) => {
      if (depth === 0) return this.ofOrigin(origin, nesting);
      const parts = this.partsOf(origin);
      return parts
        ? parts.flatMap((part) => this.of(part, depth - 1, nesting))
        : this.ofType(this.types.checker.getTypeAtLocation(origin), depth);
    });
    // A test on the way here may have ruled some out.
    const type = this.types.checker.getTypeAtLocation(node);
    if (depth > 0 || ts.isAssertionExpression(node) || !isEnumerated(type))
      return values;
    const allowed = literalsOf(type);
    return values.some((value) => value instanceof Unknown)
      ? allowed
      : values.filter((value) => allowed.includes(value));
  }

  ofType(type: ts.Type, depth = 0): unknown[] {
    const { types } = this;
    return types
      .membersOf(types.checker.getBaseConstraintOfType(type) ?? type)
      .flatMap((member): unknown[] => {
        if (isOpaque(member) || isGeneric(member)) return [new Unknown()];
        if (isNothing(member)) return [];
        if (depth === 0)
          return isEnumerated(member)
            ? literalsOf(member)
            : [this.unknownOf(member)];
        if (!types.isObject(member)) return [];
        const inner = types.elementsOf(member) ?? [
          ...types.indexedOf(member),
          ...member
            .getProperties()
            .map((one) => types.checker.getTypeOfSymbol(one)),
        ];
        return inner.flatMap((one) => this.ofType(one, depth - 1));
      });
  }

  private unknownOf(type: ts.Type): unknown {
    const { checker } = this.types;
    if (type.flags & ts.TypeFlags.BooleanLiteral)
      return checker.typeToString(type) === "true";
    if (checker.isTypeAssignableTo(type, checker.getStringType()))
      return new Unknown("string");
    if (checker.isTypeAssignableTo(type, checker.getNumberType()))
      return new Unknown("number");
    if (checker.isArrayLikeType(type)) return new Unknown("array");
    // A date, a file or a bigint is another kind of value on the wire.
    const isPlain =
      this.types.isObject(type) &&
      !/^(Date|Blob|File)$/.test(type.getSymbol()?.name ?? "");
    return new Unknown(isPlain ? "object" : undefined);
  }

  /** The elements or values of a literal that spreads nothing. */
  private partsOf(origin: ts.Node): readonly ts.Node[] | undefined {
    const parts = ts.isObjectLiteralExpression(origin)
      ? origin.properties.map(initializerOf)
      : this.origins.elementsOf(origin);
    return parts?.every((part) => part && !ts.isSpreadElement(part))
      ? (parts as ts.Node[])
      : undefined;
  }

  private ofOrigin(origin: ts.Node, nesting: number): unknown[] {
    if (!this.known.has(origin))
      this.known.set(origin, this.spell(origin, nesting));
    return this.known.get(origin)!;
  }

  private spell(origin: ts.Node, nesting: number): unknown[] {
    const parts = nesting < MOST_NESTING ? this.partsOf(origin) : undefined;
    const onlyOf = (part: ts.Node): unknown => {
      const values = this.of(part, 0, nesting + 1);
      return values.length === 1 ? values[0] : new Unknown();
    };
    if (parts && ts.isArrayLiteralExpression(origin))
      return [parts.map(onlyOf)];
    if (this.origins.elementsOf(origin)) return [new Unknown("array")];
    if (parts && ts.isObjectLiteralExpression(origin)) {
      const keys = origin.properties.map(({ name }) =>
        this.types.keysOf(name!),
      );
      if (keys.every((one) => one?.length === 1))
        return [
          Object.fromEntries(
            parts.map((part, index) => [keys[index]![0], onlyOf(part)]),
          ),
        ];
    }
    return this.ofType(this.types.checker.getTypeAtLocation(origin));
  }
}
