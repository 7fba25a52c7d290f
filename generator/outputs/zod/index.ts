import {
  eachDefinition,
  exportedConstant,
  factsOf,
  openedEnum,
  typeOf,
  withoutNull,
  type Kit,
  type Output,
  type Schema,
} from "../../kit/index.js";
import { arrayOf } from "./arrays.js";
import { allOf } from "./intersections.js";
import { objectOf } from "./objects.js";
import { inBuildOrder, referencesAt, type Cycle } from "./order.js";
import { areScalars, listOf, numberOf, stringOf } from "./scalars.js";
import type { Scope } from "./scope.js";
import { anyOf } from "./unions.js";
import { Vocabulary } from "./vocabulary.js";

const ENTRY = "zod";

const schemas = eachDefinition(({ names }) => `z${names.type}`);

function expressionOf(schema: Schema, scope: Scope, kit: Kit): string {
  const { module } = scope.vocabulary;
  switch (schema.kind) {
    case "unknown":
    case "never":
    case "null":
    case "boolean":
      return `${scope.z}.${schema.kind}()`;
    case "binary":
      return `${scope.z}.instanceof(${module.global("Blob")})`;
    case "string":
      return stringOf(schema, scope);
    case "number":
      return numberOf(schema, scope);
    case "enum":
      if (schema.open) return scope.print(openedEnum(schema));
      return areScalars(schema.values)
        ? listOf(schema.values, scope)
        : scope.guarded(schema);
    case "array":
      return arrayOf(schema, scope);
    case "object":
      return objectOf(schema, scope);
    case "ref":
      return kit.nameOf(schemas, module.plan.definition(schema.id))!;
    case "union":
      return anyOf(schema, scope);
    case "intersection":
      return allOf(schema, scope);
    case "typeless":
    case "not":
    case "conditional":
    case "unevaluated":
      return scope.guarded(schema);
  }
}

/** The compiler cannot infer a type that holds itself, so the way back into a cycle states the client's type. */
function memberOf(schema: Schema, cycle: Cycle, scope: Scope): string {
  if (!referencesAt(schema).some((id) => cycle.has(id)))
    return scope.print(schema);
  const rest = withoutNull(schema);
  if (rest) return `${scope.member(rest)}.nullable()`;
  const { z, vocabulary } = scope;
  const type = typeOf(schema, vocabulary.module);
  return `${z}.lazy((): ${z}.ZodType<${type}, ${type}> => ${scope.print(schema)})`;
}

/** `zod.ts`: each schema of `index.ts`, for Zod 4. */
export const output: Output = {
  entry: ENTRY,
  claims: () => [schemas],
  emit(plan, kit) {
    const vocabulary = new Vocabulary(kit.module(ENTRY));
    const { definitions } = plan.api;
    for (const [definition, cycle] of inBuildOrder(plan)) {
      const subject = `${definition.names.type} rule`;
      const named: Schema = { kind: "ref", id: definition.id };
      const scope: Scope = {
        z: vocabulary.z,
        definitions,
        facts: factsOf(definitions),
        vocabulary,
        print: (schema) => expressionOf(schema, scope, kit),
        member: (schema) => memberOf(schema, cycle, scope),
        rule: (schema) => vocabulary.rule(schema, subject),
        // A whole definition has a type and a guard already.
        guarded: (schema) =>
          vocabulary.guarded(
            schema === definition.schema ? named : schema,
            subject,
          ),
      };
      // The annotation covers only the outermost call, so a function holds the rest for a bundler to drop.
      const schema = `/* @__PURE__ */ (() => ${scope.print(definition.schema)})()`;
      vocabulary.module.add(
        exportedConstant(kit.nameOf(schemas, definition)!, schema),
      );
    }
  },
};
