import { createHash } from "node:crypto";
import type { Report } from "../../diagnostics/diagnostic.js";
import type { Api, Operation } from "../../model/api.js";
import type { Location } from "../../model/location.js";
import type { Definition } from "../../model/schema.js";
import { enumOf } from "../../model/walk.js";
import type { DefinitionNames, Names, OperationNames } from "./names.js";
import { operationWords, routeWords } from "../../model/operation-words.js";
import {
  byText,
  camelCase,
  capitalised,
  identifier,
  isIdentifier,
  isReserved,
  pascalCase,
} from "../../text/words.js";

const ALWAYS_EXPORTED = ["createClient", "CallError", "ApiClient"];

/** Legal for a function, but not for a type. */
const TYPE_KEYWORDS =
  /^(?:any|as|bigint|boolean|infer|intrinsic|keyof|never|number|object|readonly|string|symbol|unique|unknown)$/;

/** A wish for a name. Every claim of one rank gets its first choice before any gets its second. */
interface Claim {
  /** Lower goes first. */
  readonly rank: number;
  /** Orders rivals, and tells them apart as a last resort. It does not depend on the order of the spec. */
  readonly key: string;
  readonly choices: readonly string[];
  /** For a name that the spec gives: its text, and where to warn if it cannot be had. */
  readonly written?: {
    readonly text: string;
    readonly at: Location | undefined;
  };
}

class Allotter {
  readonly taken = new Set(ALWAYS_EXPORTED);
  private readonly report: Report;

  constructor(report: Report) {
    this.report = report;
  }

  allot<T>(
    subjects: readonly T[],
    claimOf: (subject: T) => Claim,
  ): Map<T, string> {
    const names = new Map<T, string>();
    const claims = subjects
      .map((subject) => ({ subject, ...claimOf(subject) }))
      .sort((a, b) => a.rank - b.rank || byText(a.key, b.key));
    const losers = claims.filter(
      ({ subject, choices }) =>
        !this.take(choices[0]!) || !names.set(subject, choices[0]!),
    );
    for (const claim of losers) names.set(claim.subject, this.settle(claim));
    return names;
  }

  private take(name: string): boolean {
    if (this.taken.has(name) || !isIdentifier(name) || isReserved(name))
      return false;
    this.taken.add(name);
    return true;
  }

  private settle({ key, choices, written }: Claim): string {
    let name = choices.find((choice) => this.take(choice));
    for (let salt = key; name === undefined; salt += "'") {
      const choice = `${identifier(choices[0]!)}_${createHash("sha256").update(salt).digest("hex").slice(0, 4)}`;
      if (this.take(choice)) name = choice;
    }
    if (written?.at && name !== written.text) {
      this.report({
        code: "renamed",
        at: written.at,
        message: `\`${written.text}\` is exported as \`${name}\`, since \`${choices[0]}\` is reserved or taken.`,
        mend: "Rename it in the spec, or with an overlay.",
      });
    }
    return name;
  }
}

function legal(name: string): string {
  return isIdentifier(name) ? name : identifier(name);
}

function typeClaim({
  id,
  name,
  declared,
  qualifier,
  schema,
}: Definition): Claim {
  const isFitting = /^\p{Lu}[\p{L}\p{Nd}]*$/u.test(name);
  const first = isFitting ? name : legal(pascalCase(name) || "Unnamed");
  const qualified = qualifier
    ? [legal(pascalCase(`${qualifier} ${name}`))]
    : [];
  const asWritten = declared && !TYPE_KEYWORDS.test(name) ? [name] : [];
  const isComponent = declared && qualifier === undefined;
  return {
    rank: (isComponent ? 0 : 2) + (isFitting ? 0 : 1),
    key: id,
    choices: [
      first,
      ...qualified,
      ...asWritten,
      ...(isComponent ? [`${first}Model`] : []),
    ],
    written: isComponent ? { text: name, at: schema.at } : undefined,
  };
}

function callClaim(operation: Operation, sharesId: boolean): Claim {
  const { id, method, path, at } = operation;
  const isFitting = id !== undefined && /^\p{Ll}[\p{L}\p{Nd}]*$/u.test(id);
  const first = isFitting ? id : legal(camelCase(operationWords(operation)));
  const route = legal(camelCase(routeWords(operation)));
  const others =
    isReserved(first) || ALWAYS_EXPORTED.includes(first)
      ? [`${first}Operation`]
      : [id ?? route, `${first}${pascalCase(method.toLowerCase())}`];
  return {
    rank: isFitting ? 0 : id === undefined ? 4 : 1,
    key: `${path} ${method}`,
    choices: [first, ...others, route],
    // A shared id has a warning of its own.
    written: id === undefined || sharesId ? undefined : { text: id, at },
  };
}

/** `MCPTool` gives `mcpTool`. A name that kept its own spelling to stay apart keeps it here too. */
function lowerFirst(type: string): string {
  return type.replace(/^\p{Lu}+?(?=\p{Lu}\p{Ll}|\P{Lu}|$)/u, (capitals) =>
    capitals.toLowerCase(),
  );
}

/** Allots every exported name: first those that the spec gives, then those derived from them. */
export function allotNames(api: Api, report: Report): Names {
  const allotter = new Allotter(report);
  const derive = <T>(
    bases: ReadonlyMap<T, string>,
    subjects: readonly T[],
    pattern: (base: string) => string,
  ): Map<T, string> =>
    allotter.allot(subjects, (subject) => {
      const base = bases.get(subject)!;
      const name = pattern(base);
      return {
        rank: base.includes("_") || /^\p{Ll}/u.test(base) ? 1 : 0,
        key: base,
        choices: [name, `${name}_`],
      };
    });

  const definitions = [...api.definitions.values()];
  const declared = definitions.filter((definition) => definition.declared);
  const uses = new Map<string | undefined, number>();
  for (const { id } of api.operations) uses.set(id, (uses.get(id) ?? 0) + 1);
  const given = allotter.allot<Definition | Operation>(
    [...declared, ...api.operations],
    (subject) =>
      "method" in subject
        ? callClaim(subject, uses.get(subject.id)! > 1)
        : typeClaim(subject),
  );
  const types = new Map<Definition, string>(
    declared.map((definition) => [definition, given.get(definition)!]),
  );
  const calls = new Map(
    api.operations.map((operation) => [operation, given.get(operation)!]),
  );

  const derived = definitions.filter((definition) => !definition.declared);
  const addTypes = (
    subjects: Definition[],
    claimOf: (definition: Definition) => Claim,
  ): void =>
    allotter
      .allot(subjects, claimOf)
      .forEach((name, definition) => types.set(definition, name));
  addTypes(
    derived.filter(({ inputOf }) => inputOf === undefined),
    typeClaim,
  );
  addTypes(
    derived.filter(({ inputOf }) => inputOf !== undefined),
    ({ id, inputOf }) => {
      const base = types.get(api.definitions.get(inputOf!)!)!;
      return {
        rank: 0,
        key: id,
        choices: [`${base}Input`, `${base}WriteInput`],
      };
    },
  );

  const guards = derive(types, definitions, (type) => `is${capitalised(type)}`);
  const schemas = derive(
    types,
    definitions,
    (type) => `${lowerFirst(type)}Schema`,
  );
  const values = derive(
    types,
    definitions.filter(({ schema }) => enumOf(schema, api.definitions)),
    (type) => `${lowerFirst(type)}Values`,
  );
  const options = derive(
    calls,
    api.operations,
    (call) => `${capitalised(call)}Options`,
  );
  const errors = derive(
    calls,
    api.operations,
    (call) => `${capitalised(call)}Error`,
  );
  const items = derive(
    calls,
    api.operations.filter(({ pagination }) => pagination),
    (call) => `${call}Items`,
  );

  return {
    definition(id: string): DefinitionNames {
      const definition = api.definitions.get(id)!;
      return {
        type: types.get(definition)!,
        guard: guards.get(definition)!,
        schema: schemas.get(definition)!,
        values: values.get(definition),
      };
    },
    operation: (operation: Operation): OperationNames => ({
      call: calls.get(operation)!,
      options: options.get(operation)!,
      error: errors.get(operation)!,
      items: items.get(operation),
    }),
    has: (name) => allotter.taken.has(name),
  };
}
