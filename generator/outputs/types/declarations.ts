import { isDeepStrictEqual } from "node:util";
import type { Facts } from "../../model/facts.js";
import {
  intersectionOf,
  type Definition,
  type ObjectSchema,
  type Schema,
} from "../../model/schema.js";
import { enumOf, resolve, valueNamesOf } from "../../model/walk.js";
import { exportedConstant } from "../../kit/files/constant.js";
import type { Module, Statement } from "../../kit/files/module.js";
import { StructureKind } from "../../kit/files/morph.js";
import { docsFor } from "../../kit/text/notes.js";
import {
  indented,
  literal,
  typeKey,
  valueKey,
} from "../../kit/text/literals.js";
import { indexTypeOf, isUntyped, typeOf } from "../../kit/printers/types.js";
import type { DefinitionPlan } from "../../plan/plan.js";

interface Extension {
  readonly bases: readonly Schema[];
  readonly own?: ObjectSchema;
}

function isPlain({ properties, additional, patterns }: ObjectSchema): boolean {
  return (
    properties.length > 0 &&
    patterns.length === 0 &&
    (!additional ||
      additional.kind === "unknown" ||
      additional.kind === "never")
  );
}

/** Whether a property is sure to be a subtype of the one that it overrides. */
function narrows(own: Schema, base: Schema, facts: Facts): boolean {
  if (own.kind === "ref") return base.kind === "ref" && base.id === own.id;
  const isScalar =
    (own.kind === "enum" && !own.open) ||
    own.kind === "string" ||
    own.kind === "number" ||
    own.kind === "boolean";
  return (
    isScalar &&
    facts.types(base).length === 1 &&
    !["object", "array"].includes(facts.types(base)[0]!) &&
    facts.isRevived(own) === facts.isRevived(base)
  );
}

/** The schema as an interface with its bases, where the compiler would take that. */
function asExtension(
  schema: Schema,
  module: Module,
  facts: Facts,
): Extension | undefined {
  if (schema.kind === "object") return { bases: [], own: schema };
  if (schema.kind !== "intersection") return undefined;
  const parts = schema.members.filter((member) => !isUntyped(member));
  const bases = parts.filter(({ kind }) => kind === "ref");
  const [own, ...others] = parts.filter(({ kind }) => kind !== "ref");
  if (
    others.length > 0 ||
    (own && (own.kind !== "object" || !isPlain(own))) ||
    (!own && bases.length < 2)
  )
    return undefined;
  const canExtend = bases.every((base) => {
    const extension = asExtension(
      resolve(base, module.plan.api.definitions),
      module,
      facts,
    );
    return extension && (!extension.own || isPlain(extension.own));
  });
  const inherited = facts.propertiesOfAll(bases);
  const basesAgree =
    inherited.size ===
    bases.reduce((count, base) => count + facts.properties(base).size, 0);
  const overridesFit = (own?.properties ?? []).every(
    ({ name, schema: value, required }) => {
      const base = inherited.get(name);
      return (
        !base ||
        ((required || !base.required) && narrows(value, base.schema, facts))
      );
    },
  );
  return canExtend && basesAgree && overridesFit ? { bases, own } : undefined;
}

/** A child that holds copies of its parents' properties, as an interface that inherits them. */
function asChild(
  { schema, parents }: Definition,
  module: Module,
  facts: Facts,
): Extension | undefined {
  const { definitions } = module.plan.api;
  if (schema.kind !== "object" || !parents?.every((id) => definitions.has(id)))
    return undefined;
  const bases = parents.map((id): Schema => ({ kind: "ref", id }));
  const inherited = facts.propertiesOfAll(bases);
  const names = new Set(schema.properties.map(({ name }) => name));
  if (![...inherited.keys()].every((name) => names.has(name))) return undefined;
  const properties = schema.properties.filter(({ name, schema, required }) => {
    const base = inherited.get(name);
    return (
      base?.required !== required || !isDeepStrictEqual(base.schema, schema)
    );
  });
  const whole = intersectionOf([...bases, { ...schema, properties }]);
  return asExtension(whole, module, facts);
}

function declareType(
  definition: DefinitionPlan,
  module: Module,
  facts: Facts,
): Statement {
  const { schema } = definition;
  const name = definition.names.type;
  const docs = docsFor({ ...schema.notes, valueNames: undefined }, schema);
  const extension =
    asChild(definition, module, facts) ?? asExtension(schema, module, facts);
  if (
    !extension ||
    (extension.bases.length === 0 && extension.own?.properties.length === 0)
  ) {
    return {
      kind: StructureKind.TypeAlias,
      docs,
      isExported: true,
      name,
      type: typeOf(schema, module),
    };
  }
  const { bases, own } = extension;
  const index = own && indexTypeOf(own, module);
  return {
    kind: StructureKind.Interface,
    docs,
    isExported: true,
    name,
    extends: bases.map((base) => typeOf(base, module)),
    properties: own?.properties.map(
      ({ name: key, schema: value, required }) => ({
        docs: docsFor(value.notes, value),
        name: typeKey(key),
        hasQuestionToken: !required,
        type: typeOf(value, module),
      }),
    ),
    indexSignatures:
      index === undefined
        ? []
        : [{ keyName: "key", keyType: "string", returnType: index }],
  };
}

/** Declares a definition's type and, for an enum, the list of its values and their names. */
export function addTypeDeclarations(
  definition: DefinitionPlan,
  module: Module,
  facts: Facts,
): void {
  const { schema, names } = definition;
  const { type, values } = names;
  module.add(declareType(definition, module, facts));
  const listed = enumOf(schema, module.plan.api.definitions);
  if (values && listed)
    module.add(exportedConstant(values, `${literal(listed.values)} as const`));
  const named = valueNamesOf(schema, module.plan.api.definitions);
  if (named.length === 0) return;
  const members = named.map(
    ({ name, value }) => `${valueKey(name)}: ${literal(value)},`,
  );
  // A constant may share its name with a type, so `Rights.Read` is a `Rights`.
  module.add(
    exportedConstant(
      type,
      `${indented(`{\n${members.join("\n")}`)}\n} as const`,
    ),
  );
}
