// A value that is given where a type is expected: which fields that writes, reads or leaves out.
import ts from "typescript";
import { Unknown } from "../../diff/sites.js";
import type { Field } from "../client/labels.js";
import { fitting, inheritedOwners, isPartial, isSameProperty } from "./fit.js";
import { where, whereRead, type Flow, type Occasion } from "./flow.js";
import { relateWhole } from "./wholes.js";
import { omit, read, useOperation, write } from "./deeds.js";
import { isLiteral } from "./origins.js";
import type { Scope } from "./scope.js";
import type { Sight } from "./sight.js";
import { initializerOf, targetOf } from "./syntax.js";
import {
  isEnumerated,
  isGeneric,
  hasObjectFlag,
  isNothing,
  isOpaque,
  isOptional,
  partsOf,
} from "./types.js";

const MOST_DEPTH = 16;

export class Flows {
  private readonly scope: Scope;
  private readonly sight: Sight;

  constructor(scope: Scope, sight: Sight) {
    this.scope = scope;
    this.sight = sight;
  }

  give(node: ts.Node, target: ts.Type, occasion: Occasion): void {
    this.follow(node, target, { ...occasion, node, seen: new Map(), depth: 0 });
  }

  /** As `give`, where there is a type and no expression. */
  giveType(source: ts.Type, target: ts.Type, occasion: Occasion): void {
    this.relate(source, target, {
      ...occasion,
      node: occasion.anchor,
      seen: new Map(),
      depth: 0,
    });
  }

  /** An argument that is not given leaves out all that it could hold. */
  giveNothing(target: ts.Type, node: ts.Node): void {
    for (const member of this.scope.types
      .membersOf(target)
      .filter((one) => !isPartial(one))) {
      for (const field of member
        .getProperties()
        .flatMap((one) => this.scope.labels.fieldsOf(one))) {
        if (!field.operation) continue;
        omit(this.scope, field, { node });
        this.scope.touches.build(field.owners, { node });
      }
    }
  }

  private isNew(
    source: ts.Node | ts.Type,
    target: ts.Type,
    { seen, depth }: Flow,
  ): boolean {
    const targets = seen.get(source) ?? new Set();
    if (depth > MOST_DEPTH || targets.has(target)) return false;
    seen.set(source, targets.add(target));
    return true;
  }

  private follow(node: ts.Node, target: ts.Type, outer: Flow): void {
    const { checker, origins, types } = this.scope;
    const flow = { ...outer, node, origin: undefined, depth: outer.depth + 1 };
    if (!this.isNew(node, target, flow)) return;
    if (!this.sight.carries(target) || isGeneric(target))
      return this.relate(checker.getTypeAtLocation(node), target, flow);
    for (const origin of origins.of(node)) {
      const elements = origins.elementsOf(origin);
      const targets = types
        .membersOf(target)
        .flatMap((one) => types.elementsOf(one) ?? []);
      if (!elements || targets.length === 0) {
        this.relate(checker.getTypeAtLocation(origin), target, {
          ...flow,
          origin,
        });
        continue;
      }
      const tuple = types
        .membersOf(target)
        .find((one) => checker.isTupleType(one));
      for (const [index, element] of elements.entries()) {
        if (ts.isSpreadElement(element))
          this.follow(element.expression, target, flow);
        else
          for (const one of tuple ? targets.slice(index, index + 1) : targets)
            this.follow(element, one, flow);
      }
    }
  }

  private relate(source: ts.Type, target: ts.Type, outer: Flow): void {
    const { sight } = this;
    const { types } = this.scope;
    const flow = { ...outer, depth: outer.depth + 1 };
    if (!sight.carries(source) && !sight.carries(target)) return;
    if (!flow.origin && !this.isNew(source, target, flow)) return;
    if (!flow.isHeld) relateWhole(this.scope, source, target, flow);
    const targets = types.membersOf(target);
    for (const member of types.membersOf(source)) {
      if (
        targets.includes(member) &&
        !(flow.origin && isLiteral(flow.origin))
      ) {
        this.passOn(member, flow);
      } else if (isOpaque(member) || member.flags & ts.TypeFlags.NonPrimitive) {
        if (!flow.isPromised)
          sight.lose(
            target,
            "in",
            where(flow, flow.doubt === "cast" ? "cast" : "untyped"),
          );
      } else if (types.isObject(member) || isGeneric(member)) {
        for (const one of fitting(this.scope, member, targets, flow.origin))
          this.relateObjects(member, one, flow);
      }
    }
  }

  /** A value of the very type that is expected. It matters once it goes on the wire, since nobody saw it being made. */
  private passOn(type: ts.Type, flow: Flow): void {
    const { labels, types, exports, checker } = this.scope;
    if (flow.isPromised || !types.isObject(type)) return;
    const operation =
      flow.operation ??
      type
        .getProperties()
        .flatMap((one) => labels.fieldsOf(one))
        .find((one) => one.operation)?.operation;
    const maker =
      flow.origin && ts.isCallExpression(flow.origin)
        ? checker.getSymbolAtLocation(flow.origin.expression)
        : undefined;
    const isMock =
      maker &&
      exports.of(targetOf(maker, checker)).some(({ definition }) => definition);
    if (operation && !isMock)
      this.sight.lose(
        type,
        "in",
        where({ ...flow, operation }, "origin"),
        true,
      );
  }

  private relateObjects(source: ts.Type, target: ts.Type, outer: Flow): void {
    const { checker, types, origins } = this.scope;
    const flow = { ...outer, origin: undefined };
    const lose = (): void => {
      if (flow.doubt)
        this.sight.lose(source, "out", whereRead(this.scope, flow, flow.doubt));
    };
    if (isGeneric(target)) {
      this.sight.bind(target, source, flow.node);
      const constraint = checker.getBaseConstraintOfType(target);
      if (constraint && constraint !== target)
        this.relate(source, constraint, { ...flow, doubt: undefined });
      return;
    }
    if (isOpaque(target)) return lose();
    if (isGeneric(source)) {
      if (target.getProperties().length === 0) lose();
      const constraint = checker.getBaseConstraintOfType(source) ?? source;
      if (flow.doubt === "cast")
        this.sight.lose(target, "in", where(flow, "cast"));
      return constraint !== source && this.sight.carries(constraint)
        ? this.relate(constraint, target, flow)
        : undefined;
    }
    const [given, expected] = [source, target].map((one) =>
      types.elementsOf(one),
    );
    if (given && expected) {
      const isTuple =
        checker.isTupleType(source) && checker.isTupleType(target);
      for (const [index, one] of given.entries())
        for (const other of isTuple
          ? expected.slice(index, index + 1)
          : expected)
          this.relate(one, other, flow);
      return;
    }
    const isSameGeneric =
      types.typeArgumentsOf(source).length > 0 &&
      source.getSymbol() === target.getSymbol();
    if (
      isSameGeneric &&
      !origins.isOwn(source.getSymbol()?.declarations?.[0])
    ) {
      const others = types.typeArgumentsOf(target);
      for (const [index, one] of types.typeArgumentsOf(source).entries())
        if (others[index])
          this.relate(one, others[index], { ...flow, isPromised: true });
      return;
    }
    const [signature] = target.getCallSignatures();
    if (signature) return this.relateFunctions(source, signature, outer);
    if (target.getProperties().length + types.indexedOf(target).length === 0) {
      // An empty literal, as in `found ?? {}`, expects nothing.
      if (!hasObjectFlag(target, ts.ObjectFlags.ObjectLiteral)) lose();
      return;
    }
    this.relateProperties(source, target, outer);
    this.relateIndexed(source, target, outer);
  }

  private relateFunctions(
    source: ts.Type,
    expected: ts.Signature,
    outer: Flow,
  ): void {
    const { types } = this.scope;
    const given = source.getCallSignatures().at(-1);
    if (!given) return;
    const flow = {
      ...outer,
      origin: undefined,
      isHeld: false,
      operation: undefined,
    };
    const taken = types.parametersOf(given);
    const isOwn = this.scope.origins.isOwn(given.declaration);
    const passed = types.parametersOf(expected);
    const isEndless = types.isEndless(expected);
    for (const [index, parameter] of taken.entries()) {
      const type = passed[index] ?? (isEndless ? passed.at(-1) : undefined);
      // A constraint has no doubt, and says nothing of the calls that are made.
      if (index >= passed.length && !flow.doubt && isEndless) break;
      if (!type && !isOwn) this.giveNothing(parameter, flow.node);
      if (!type || parameter === type) continue;
      // A guard or `Boolean` only tests what it is given.
      const isTest =
        (!isOwn && source.getSymbol()?.name === "BooleanConstructor") ||
        this.scope.checker.getTypePredicateOfSignature(given);
      const doubt = isTest ? undefined : (flow.doubt ?? "untyped");
      this.relate(type, parameter, { ...flow, doubt, isPromised: isOwn });
      // The function may compare the text with a value of the enum.
      if (isOwn && isEnumerated(type) && parameter.flags & ts.TypeFlags.String)
        this.sight.lose(type, "out", where(flow, "untyped"));
    }
    const result = expected.getReturnType();
    if (isNothing(result)) return;
    const returned =
      isOwn && !given.declaration!.type
        ? this.scope.origins.resultsOf(given.declaration!)
        : [];
    for (const node of returned)
      this.follow(node, result, { ...flow, anchor: node, isPromised: false });
    if (returned.length === 0)
      this.relate(given.getReturnType(), result, {
        ...flow,
        isPromised: !isOwn,
      });
  }

  private relateIndexed(source: ts.Type, target: ts.Type, flow: Flow): void {
    const { types, checker, labels } = this.scope;
    for (const expected of types.indexedOf(target)) {
      for (const given of types.indexedOf(source))
        this.relate(given, expected, { ...flow, origin: undefined });
      for (const property of source.getProperties()) {
        if (target.getProperty(property.name)) continue;
        // A header is the same in any case.
        const namesake = target
          .getProperties()
          .find(
            ({ name }) => name.toLowerCase() === property.name.toLowerCase(),
          );
        const node =
          property.declarations?.find((one) => this.scope.origins.isOwn(one)) ??
          flow.node;
        this.writeFields(labels.fieldsOf(namesake), () => [new Unknown()], {
          ...flow,
          node,
        });
        if (flow.doubt)
          this.sight.loseProperty(
            property,
            "out",
            whereRead(this.scope, flow, flow.doubt),
          );
        const value =
          labels.fieldsOf(property).length === 0 &&
          this.valueOf(property, flow);
        if (value) this.follow(value, expected, flow);
        else
          this.relate(checker.getTypeOfSymbol(property), expected, {
            ...flow,
            origin: undefined,
          });
      }
    }
  }

  /** The expression that a property is known to hold, in a type that was inferred from a literal. */
  private valueOf(
    property: ts.Symbol,
    { origin, literals }: Flow,
  ): ts.Node | undefined {
    const [declaration, other] = property.declarations ?? [];
    const isKnown =
      declaration &&
      !other &&
      (declaration.parent === origin || literals?.has(declaration.parent));
    return isKnown ? initializerOf(declaration) : undefined;
  }

  private relateProperties(source: ts.Type, target: ts.Type, flow: Flow): void {
    const { scope } = this;
    const { labels, types, touches } = scope;
    const fields = target
      .getProperties()
      .flatMap((one) => labels.fieldsOf(one));
    const operation =
      flow.operation ?? fields.find((one) => one.operation)?.operation;
    const inner = { ...flow, operation };
    const isWhole = !isPartial(target);
    const isMap =
      types.indexedOf(source).length > 0 &&
      !source.getProperties().some((one) => labels.fieldsOf(one).length > 0);
    for (const property of target.getProperties()) {
      if (isMap && !source.getProperty(property.name)) {
        const unseen = where(inner, "key");
        this.sight.loseProperty(property, "in", unseen);
        this.sight.lose(scope.checker.getTypeOfSymbol(property), "in", unseen);
      } else this.relateProperty(source, property, isWhole, inner);
    }
    if (!isWhole || isMap || (flow.isPromised && !operation)) return;
    const inherited = inheritedOwners(scope, source, flow.origin);
    const has = (name: string): boolean =>
      types.propertiesNamed([source], name).some((one) => !isOptional(one)) ||
      // Only a handler's answer has headers among its members, and their case does not count.
      types
        .at([source], "headers")
        .some((type) =>
          types.namesIn(type).some((own) => own.toLowerCase() === name),
        );
    for (const owner of new Set(fields.flatMap(({ owners }) => owners)))
      if (!inherited.has(owner))
        touches.build([owner], where({ ...inner, node: flow.anchor }), has);
  }

  private relateProperty(
    source: ts.Type,
    expected: ts.Symbol,
    isWhole: boolean,
    flow: Flow,
  ): void {
    const { scope, sight } = this;
    const { checker, labels, origins, values } = scope;
    const given = source.getProperty(expected.name);
    const fields = labels.fieldsOf(expected);
    const target = checker.getTypeOfSymbol(expected);
    const leaveOut = (): void => {
      if (isWhole || !isOptional(expected))
        for (const field of fields)
          omit(scope, field, where({ ...flow, node: flow.anchor }));
    };
    if (!given) return flow.isPromised ? undefined : leaveOut();
    const type = checker.getTypeOfSymbol(given);
    const isSame = isSameProperty(given, expected);
    if (!isSame)
      read(
        scope,
        labels.fieldsOf(given).flatMap(({ held }) => held),
        whereRead(this.scope, flow),
      );
    if (fields.length === 0 && !sight.carries(type) && !sight.carries(target))
      return;

    const known = this.valueOf(given, flow);
    const members = known
      ? [known]
      : flow.origin && isLiteral(flow.origin)
        ? origins.memberOf(flow.origin, expected.name)
        : ["unknown" as const];
    const mayLack = isOptional(given) || partsOf(type).some(isNothing);
    if (members.includes(undefined) || (mayLack && !isSame)) leaveOut();
    const inner = { ...flow, origin: undefined, isHeld: fields.length > 0 };
    for (const value of new Set(members)) {
      if (value === undefined) continue;
      if (value !== "unknown") {
        const isMethod = ts.isObjectLiteralElement(value);
        const name =
          ((isMethod ? value : value.parent) as ts.NamedDeclaration).name ??
          value;
        this.writeFields(fields, (depth) => values.of(value, depth), {
          ...flow,
          node: name,
        });
        if (isMethod) this.relate(type, target, { ...inner, node: value });
        else this.follow(value, target, inner);
      } else if (isSame) {
        if (flow.operation && !flow.isPromised)
          sight.loseProperty(expected, "in", where(flow, "origin"));
        this.relate(type, target, inner);
      } else {
        // A literal or a class says where the property is written, and an interface does not.
        const declaration = given.declarations?.find(
          (one) => origins.isOwn(one) && !ts.isTypeElement(one),
        );
        const node = declaration ?? flow.node;
        this.writeFields(fields, (depth) => values.ofType(type, depth), {
          ...flow,
          node,
        });
        this.relate(type, target, { ...inner, node });
      }
    }
  }

  private writeFields(
    fields: readonly Field[],
    valuesAt: (depth: number) => unknown[],
    flow: Flow,
  ): void {
    for (const { held, serves } of fields) {
      write(this.scope, held, valuesAt, where(flow));
      if (serves)
        useOperation(this.scope, serves, "server", { node: flow.node });
    }
  }
}
