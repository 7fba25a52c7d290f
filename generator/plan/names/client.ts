// The names that a spec gives `index.ts`. Every output may refer to them.
import type { Report } from "../../diagnostics/diagnostic.js";
import type { Operation, SecurityScheme } from "../../model/api.js";
import type { Definition, Definitions } from "../../model/schema.js";
import { enumOf } from "../../model/walk.js";
import { byText, camelCase, capitalised } from "../../text/words.js";
import type { OperationPlan, SchemePlan } from "../plan.js";
import { Allotter, type Wish } from "./allotter.js";
import { ALWAYS_EXPORTED, functionWish, typeWish } from "./wishes.js";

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

type UnnamedOperation = Operation & Pick<OperationPlan, "paging">;

type Subject = Definition | UnnamedOperation;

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

/** The name of each type and function: first those that the spec declares, then inline types, then input types. */
function allotBaseNames(
  operations: readonly UnnamedOperation[],
  definitions: Definitions,
  allotter: Allotter,
  report: Report,
): Map<Subject, string> {
  const names = new Map<Subject, string>();
  const allot = <T extends Subject>(
    subjects: readonly T[],
    wishOf: (subject: T) => Wish,
  ): void =>
    allotter
      .allot(subjects, wishOf)
      .forEach((name, subject) => names.set(subject, name));
  const idCounts = new Map<string | undefined, number>();
  for (const { id } of operations)
    idCounts.set(id, (idCounts.get(id) ?? 0) + 1);
  const all = [...definitions.values()];
  const undeclared = all.filter(({ declared }) => !declared);

  allot([...all.filter(({ declared }) => declared), ...operations], (one) =>
    "method" in one
      ? functionWish(one, idCounts.get(one.id)! > 1, report)
      : typeWish(one, report),
  );
  allot(
    undeclared.filter(({ inputOf }) => inputOf === undefined),
    (definition) => typeWish(definition, report),
  );
  allot(
    undeclared.filter(({ inputOf }) => inputOf !== undefined),
    ({ id, inputOf }) => {
      const base = names.get(definitions.get(inputOf!)!)!;
      return {
        rank: 0,
        key: id,
        choices: [`${base}Input`, `${base}WriteInput`],
      };
    },
  );
  return names;
}

export function allotClientNames(
  operations: readonly UnnamedOperation[],
  definitions: Definitions,
  report: Report,
): ClientNames {
  const allotter = new Allotter(ALWAYS_EXPORTED);
  const bases = allotBaseNames(operations, definitions, allotter, report);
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
  const paged = operations.filter(({ paging }) => paging);
  // An earlier line wins a collision. A new kind of name goes last, so that no released name changes.
  const guards = derive(types, (type) => `is${capitalised(type)}`);
  const schemas = derive(types, (type) => `${lowerFirst(type)}Schema`);
  const values = derive(enums, (type) => `${lowerFirst(type)}Values`);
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
