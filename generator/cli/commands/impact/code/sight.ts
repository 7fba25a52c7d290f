// Which types hold a client's values, and what may happen to those once they are out of sight.
import ts from "typescript";
import { append } from "../../../../support/collections.js";
import { PLACE, Unknown } from "../../diff/sites.js";
import { at } from "../client/labels.js";
import type { Circumstances } from "../touches.js";
import { omit, read, useOperation, write } from "./deeds.js";
import type { Scope } from "./scope.js";
import { isGeneric, hasObjectFlag, partsOf } from "./types.js";

/** `out` is for a value that leaves the code that can be followed, and `in` for one that enters it. */
export type Way = "out" | "in";

/** A package's generic types can unfold without end. */
const MOST_FOREIGN_DEPTH = 6;

interface Step {
  readonly type: ts.Type;
  readonly property?: ts.Symbol;
  /** A function's parameters are given by whoever holds the function. */
  readonly through?: "parameter" | "result";
}

export class Sight {
  private readonly scope: Scope;
  private readonly steps = new Map<ts.Type, Step[]>();
  private readonly carriers = new Map<ts.Type, boolean>();
  private readonly unfolding = new Set<ts.Type>();
  /** What the type parameters of the user's functions stand for. */
  private readonly bindings = new Map<
    ts.Type,
    { type: ts.Type; node: ts.Node }[]
  >();
  private readonly lostParameters = new Map<ts.Type, Circumstances>();

  constructor(scope: Scope) {
    this.scope = scope;
  }

  /** Whether a value of this type may hold anything that the spec describes. */
  carries(root: ts.Type): boolean {
    const known = this.carriers.get(root);
    if (known !== undefined) return known;
    const depths = new Map([[root, 0]]);
    for (const [type, depth] of depths) {
      const isKnown = this.carriers.get(type);
      if (isKnown === false) continue;
      if (isKnown || this.isDescribed(type))
        return this.carriers.set(root, true).has(root);
      const deeper = this.depthBelow(type, depth);
      for (const step of deeper > MOST_FOREIGN_DEPTH
        ? []
        : this.stepsFrom(type))
        if (!depths.has(step.type)) depths.set(step.type, deeper);
    }
    for (const type of depths.keys()) this.carriers.set(type, false);
    return false;
  }

  /** With `onlyData`, functions and the client's own wrappers are passed over, since a generic caller keeps their types. */
  lose(root: ts.Type, way: Way, where: Circumstances, onlyData = false): void {
    const seen = { in: new Set<ts.Type>(), out: new Set<ts.Type>() };
    const waiting: [ts.Type, Way, number][] = [[root, way, 0]];
    for (const [type, own, depth] of waiting) {
      if (seen[own].has(type) || !this.carries(type)) continue;
      seen[own].add(type);
      if (isGeneric(type) && own === "out")
        this.lostParameters.set(type, where);
      const definition = this.scope.exports.definitionOf(type);
      if (definition)
        this.loseHeld([at(PLACE.definition(definition.id))], own, where);
      else if (onlyData && this.isWrapper(type)) continue;
      const deeper = this.depthBelow(type, depth);
      for (const step of deeper > MOST_FOREIGN_DEPTH
        ? []
        : this.stepsFrom(type)) {
        if (onlyData && step.through) continue;
        if (step.property) this.loseProperty(step.property, own, where);
        const flipped = own === "in" ? "out" : "in";
        waiting.push([
          step.type,
          step.through === "parameter" ? flipped : own,
          deeper,
        ]);
      }
    }
  }

  loseProperty(property: ts.Symbol, way: Way, where: Circumstances): void {
    const { scope } = this;
    for (const field of scope.labels.fieldsOf(property)) {
      this.loseHeld(field.held, way, where);
      if (way === "out") continue;
      omit(scope, field, where);
      if (field.serves) useOperation(scope, field.serves, "server", where);
      scope.touches.build(field.owners, where);
    }
  }

  bind(parameter: ts.Type, type: ts.Type, node: ts.Node): void {
    append(this.bindings, parameter, { type, node });
  }

  /** Where a generic function loses sight of its argument, so does each caller. Call it last. */
  loseBindings(): void {
    for (const [parameter, { doubt }] of this.lostParameters) {
      for (const { type, node } of this.bindings.get(parameter) ?? [])
        this.lose(type, "out", { node, doubt });
    }
  }

  private loseHeld(
    held: Parameters<typeof read>[1],
    way: Way,
    where: Circumstances,
  ): void {
    if (way === "out") read(this.scope, held, where);
    else write(this.scope, held, () => [new Unknown()], where);
  }

  private isDescribed(type: ts.Type): boolean {
    const { exports, labels, origins } = this.scope;
    if (isGeneric(type))
      return (
        origins.isOwn(type.getSymbol()?.declarations?.[0]) &&
        !type.getSymbol()!.members
      );
    return (
      exports.definitionOf(type) !== undefined ||
      labels.enumsLike(type).length > 0 ||
      // A table with a key for each value of an enum.
      (hasObjectFlag(type, ts.ObjectFlags.Mapped) &&
        this.hasCarryingArgument(type)) ||
      this.stepsFrom(type).some(
        ({ property }) => labels.fieldsOf(property).length > 0,
      )
    );
  }

  /** An argument may hold the type itself. */
  private hasCarryingArgument(type: ts.Type): boolean {
    if (this.unfolding.has(type)) return false;
    this.unfolding.add(type);
    const found = (type.aliasTypeArguments ?? []).some((one) =>
      this.carries(one),
    );
    this.unfolding.delete(type);
    return found;
  }

  private isWrapper(type: ts.Type): boolean {
    const declaration = (type.aliasSymbol ?? type.getSymbol())
      ?.declarations?.[0];
    const isInstance =
      type.aliasTypeArguments ?? hasObjectFlag(type, ts.ObjectFlags.Reference);
    return (
      Boolean(isInstance) &&
      this.scope.exports.holds(declaration) &&
      !type.getProperty("then")
    );
  }

  private isForeign(type: ts.Type): boolean {
    const declaration = type.getSymbol()?.declarations?.[0];
    return (
      declaration !== undefined &&
      !this.scope.origins.isOwn(declaration) &&
      !this.scope.exports.holds(declaration)
    );
  }

  private depthBelow(type: ts.Type, depth: number): number {
    const isInstance = hasObjectFlag(
      type,
      ts.ObjectFlags.Instantiated | ts.ObjectFlags.Reference,
    );
    return isInstance && !this.scope.checker.isArrayType(type)
      ? depth + 1
      : depth;
  }

  private stepsFrom(type: ts.Type): Step[] {
    let steps = this.steps.get(type);
    if (!steps) this.steps.set(type, (steps = this.findSteps(type)));
    return steps;
  }

  private findSteps(type: ts.Type): Step[] {
    const { checker, types } = this.scope;
    const plain = (some: readonly ts.Type[]): Step[] =>
      some.map((one) => ({ type: one }));
    if (type.isUnionOrIntersection()) return plain(type.types);
    if (type.flags & ts.TypeFlags.Substitution) return plain(partsOf(type));
    if (isGeneric(type))
      return plain([checker.getBaseConstraintOfType(type) ?? []].flat());
    if (!types.isObject(type)) return [];
    const isDeclared = hasObjectFlag(
      type,
      ts.ObjectFlags.Reference | ts.ObjectFlags.ClassOrInterface,
    );
    // A package's class or interface can hold our values only through its type arguments.
    if (checker.isTupleType(type) || (isDeclared && this.isForeign(type)))
      return plain(types.typeArgumentsOf(type));
    if (
      this.isForeign(type) &&
      !hasObjectFlag(type, ts.ObjectFlags.Instantiated | ts.ObjectFlags.Mapped)
    )
      return [];
    return [
      ...type
        .getProperties()
        // A property with a symbol for its key only marks a type.
        .filter(({ name }) => !name.startsWith("__@"))
        .map((property) => ({
          type: checker.getTypeOfSymbol(property),
          property,
        })),
      ...plain(types.indexedOf(type)),
      ...type
        .getCallSignatures()
        .flatMap((signature): Step[] => [
          { type: signature.getReturnType(), through: "result" },
          ...types
            .parametersOf(signature)
            .map((one): Step => ({ type: one, through: "parameter" })),
        ]),
    ];
  }
}
