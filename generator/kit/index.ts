// All that an output needs to import.

// Files, and the symbols that they import
export { exportedConstant } from "./files/constant.js";
export { Module } from "./files/module.js";
export { StructureKind } from "./files/morph.js";
export type { Kit, Output } from "./files/output.js";
export {
  API_CLIENT,
  asType,
  entryValue,
  functionOf,
  moduleValue,
  runtimeType,
  runtimeValue,
} from "./files/symbols.js";

// Text from a spec as source text
export {
  docsOf,
  literal,
  propertyAccess,
  quote,
  valueKey,
} from "./text/literals.js";
export { codeBlock, codeSpan, prose } from "./text/markdown.js";
export { block, braces, brackets, either, invoke } from "./text/syntax.js";

// What several outputs print
export { briefType } from "./printers/brief-type.js";
export { checkOf } from "./printers/guards.js";
export { hasNarrowings, narrowingsOf } from "./printers/narrowings.js";
export {
  bodyType,
  errorTypeOf,
  optionsTypeOf,
  parameterNames,
} from "./printers/operations.js";
export { pagerOf } from "./printers/paging.js";
export { patternExpression } from "./printers/patterns.js";
export { serverList } from "./printers/servers.js";
export {
  operationDocs,
  signaturesOf,
  type Signature,
} from "./printers/signatures.js";
export { indexTypeOf, isUntyped, typeOf } from "./printers/types.js";

// The plan
export { fileName } from "../plan/layout.js";
export { Allotter } from "../plan/names/allotter.js";
export {
  eachDefinition,
  eachMember,
  eachOperation,
  type Family,
} from "../plan/names/entries.js";
export { shortTag, stemsOf } from "../plan/names/short-functions.js";
export { contentsOf, isStream } from "../plan/outcomes.js";
export type { DefinitionPlan, OperationPlan, Plan } from "../plan/plan.js";
export { minimalValue } from "../plan/values/minimal.js";
export type { Recipe } from "../runtime/mock/recipe.js";

// The model, and the questions that can be asked of a schema
export type {
  Api,
  ApiResponse,
  Content,
  Parameter,
  RequestBody,
  SecurityScheme,
  Server,
} from "../model/api.js";
export { programCheck } from "../model/checks/evaluate.js";
export { FORMATS } from "../model/checks/helpers.js";
export { isInherited } from "../model/checks/test.js";
export { factsOf, type Facts } from "../model/facts.js";
export {
  constrains,
  isUnconstrained,
  keywordsIn,
  type KeywordValue,
} from "../model/keywords.js";
export { openedEnum } from "../model/open-enum.js";
export {
  ANY_OBJECT,
  intersectionOf,
  listedMembers,
  NEVER,
  OF_TYPE,
  UNKNOWN,
  withoutNull,
  type ArraySchema,
  type Definitions,
  type IntersectionSchema,
  type NumberSchema,
  type ObjectSchema,
  type Property,
  type Schema,
  type StringSchema,
  type Tag,
  type TypedSchema,
  type UnionSchema,
} from "../model/schema.js";
export { tupleLengthOf } from "../model/tuples.js";
export { holdsWithin } from "../model/inventory.js";
export { appliedWith, resolve, visitSchema } from "../model/walk.js";
export { groupBy } from "../support/collections.js";
export { postOrder, stronglyConnected } from "../support/graphs.js";
export { suggestion } from "../support/diagnostics/nearest.js";
export { quoted } from "../support/diagnostics/printable.js";
export { isRecord, type Json } from "../support/json.js";
export {
  byText,
  camelCase,
  identifier,
  isIdentifier,
  pascalCase,
  withWholePlurals,
  wordsOf,
} from "../support/words.js";
export { StandIn } from "../model/checks/stand-in.js";
export { scalarImports } from "./printers/own-scalars.js";
export { wireNameIn } from "../model/revival.js";
