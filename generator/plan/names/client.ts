// The names that a spec gives `index.ts`. Every output may refer to them.
import type { Operation, SecurityScheme } from "../../model/api.js";
import type { Definition, Definitions } from "../../model/schema.js";
import { enumOf } from "../../model/walk.js";
import { byText, camelCase, capitalised } from "../../support/words.js";
import type { SchemePlan } from "../plan.js";
import { Allotter } from "./allotter.js";
import type { Subject } from "./base-names.js";
import type { Naming } from "./naming.js";

export interface DefinitionNames {
  /** `Pet` */
  readonly type: string;
  /** `isPet` */
  readonly guard: string;
  /** `petSchema` */
  readonly schema: string;
  /** `petStatusValues`, for an enum. */
  readonly values?: string;
}

export interface OperationNames {
  /** `getPet` */
  readonly call: string;
  /** `GetPetOptions` */
  readonly options: string;
  /** `GetPetError` */
  readonly error: string;
  /** `listPetsItems`, for an operation that pages. */
  readonly items?: string;
  /** `listPetsPages`, likewise. */
  readonly pages?: string;
}

interface ClientNames {
  readonly definitions: ReadonlyMap<Definition, DefinitionNames>;
  readonly operations: ReadonlyMap<Operation, OperationNames>;
  readonly all: ReadonlySet<string>;
}

/** `MCPTool` gives `mcpTool`. A name that kept its own spelling to stay apart keeps it here too. */
function lowerFirst(type: string): string {
  return type.replace(/^\p{Lu}+?(?=\p{Lu}\p{Ll}|\P{Lu}|$)/u, (capitals) =>
    capitals.toLowerCase(),
  );
}

/** Adds to the base names those that are derived from them. `paged` are the operations that page. */
export function allotClientNames(
  bases: ReadonlyMap<Subject, string>,
  {
    operations,
    paged,
    definitions,
  }: {
    operations: readonly Operation[];
    paged: readonly Operation[];
    definitions: Definitions;
  },
  naming: Naming,
  allotter: Allotter,
): ClientNames {
  const derive = (
    subjects: readonly Subject[],
    pattern: (base: string) => string,
  ): Map<Subject, string> =>
    allotter.allot(subjects, (subject) => {
      const base = bases.get(subject)!;
      const name = pattern(base);
      return {
        rank: base.includes("_") || /^\p{Ll}/u.test(base) ? 1 : 0,
        key: base,
        choices: [name, `${name}_`],
      };
    });

  const types = [...definitions.values()];
  const enums = types.filter(({ schema }) => enumOf(schema, definitions));
  const stem = (type: string): string => lowerFirst(naming.spellName(type));
  // An earlier line wins a collision.
  const guards = derive(types, (type) => `is${capitalised(type)}`);
  const schemas = derive(types, (type) => `${stem(type)}Schema`);
  const values = derive(enums, (type) => `${stem(type)}Values`);
  const options = derive(operations, (call) => `${capitalised(call)}Options`);
  const errors = derive(operations, (call) => `${capitalised(call)}Error`);
  const items = derive(paged, (call) => `${call}Items`);
  const pages = derive(paged, (call) => `${call}Pages`);

  return {
    definitions: new Map(
      types.map((definition) => [
        definition,
        {
          type: bases.get(definition)!,
          guard: guards.get(definition)!,
          schema: schemas.get(definition)!,
          values: values.get(definition),
        },
      ]),
    ),
    operations: new Map(
      operations.map((operation) => [
        operation,
        {
          call: bases.get(operation)!,
          options: options.get(operation)!,
          error: errors.get(operation)!,
          items: items.get(operation),
          pages: pages.get(operation),
        },
      ]),
    ),
    all: allotter.taken,
  };
}

/** `index.ts` does not export these, so they are a scope of their own. */
export function allotSchemeNames(
  schemes: readonly SecurityScheme[],
): SchemePlan[] {
  const allotter = new Allotter();
  const constants = new Map(
    schemes
      .map(({ name }) => name)
      .sort(byText)
      .map((name) => [
        name,
        allotter.takeNearest(`${camelCase(name) || "unnamed"}Scheme`),
      ]),
  );
  return schemes.map((scheme) => ({
    ...scheme,
    constant: constants.get(scheme.name)!,
  }));
}
