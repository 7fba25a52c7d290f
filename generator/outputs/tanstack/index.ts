import type { FunctionDeclarationStructure } from "ts-morph";
import type { Api } from "../../model/api.js";
import { factsOf } from "../../model/facts.js";
import type { Schema } from "../../model/schema.js";
import { holdsWithin } from "../../model/walk.js";
import { contentsOf, isStream } from "../../plan/outcomes.js";
import { StructureKind } from "../../kit/morph.js";
import { braces, invoke } from "../../kit/syntax.js";
import { docsOf, literal, quote } from "../../kit/text.js";
import type { OperationPlan } from "../../plan/plan.js";
import { bodyType, parameterNames } from "../../kit/operations.js";
import { serverList } from "../../kit/servers.js";
import { pagerOf } from "../../kit/paging.js";
import type { Kit, Output } from "../../kit/output.js";
import { eachOperation, type Family } from "../../plan/names/entries.js";

const ENTRY = "queries";

/** What a helper takes beside the client. */
type Signature = Pick<
  FunctionDeclarationStructure,
  "parameters" | "typeParameters"
>;

const READING_METHODS = new Set(["GET", "HEAD", "QUERY"]);

function reads({ method }: OperationPlan): boolean {
  return READING_METHODS.has(method);
}

/** A stream can be read once, so it cannot be cached. */
function isCached(operation: OperationPlan): boolean {
  const contents = contentsOf(operation.successes);
  if (!reads(operation)) return operation.paging !== undefined;
  return contents.length === 0 || !contents.every(isStream);
}

function named(
  suffix: string,
  applies: (operation: OperationPlan) => boolean,
): Family<OperationPlan> {
  return eachOperation((operation) =>
    applies(operation) ? operation.names.call + suffix : undefined,
  );
}

const mutations = named("Mutation", (operation) => !reads(operation));
const keys = named("QueryKey", isCached);
const queries = named(
  "Query",
  (operation) => reads(operation) && isCached(operation),
);
const infiniteQueries = named(
  "InfiniteQuery",
  ({ paging }) => paging !== undefined,
);

/** Gives the names of an operation's query parameters and body fields that the spec marks as credentials. */
function secretFinder(api: Api): (operation: OperationPlan) => string[] {
  const keyNames = api.securitySchemes.flatMap((scheme) =>
    scheme.kind === "apiKey" ? [scheme.parameter] : [],
  );
  const holdsPassword = holdsWithin(
    api.definitions,
    (schema: Schema) =>
      schema.kind === "string" && schema.format === "password",
  );
  return ({ parameters, body }) => {
    const fields = (body?.contents ?? []).flatMap(({ schema }) => [
      ...factsOf(api.definitions).properties(schema).values(),
    ]);
    const secrets = [...parameters, ...fields]
      .filter(
        ({ name, schema }) => keyNames.includes(name) || holdsPassword(schema),
      )
      .map(({ name }) => name);
    return [...new Set(secrets)].sort();
  };
}

function addHelpers(
  operation: OperationPlan,
  secrets: readonly string[],
  given: string,
  kit: Kit,
): void {
  if (reads(operation) && !isCached(operation)) return;
  const module = kit.module(ENTRY);
  const { names, successes, module: home } = operation;
  const [client, options] = parameterNames(operation);
  const send = module.exportedValue(home, names.call);
  const optionsType = module.exportedType(home, names.options);
  const outcome = `${bodyType(successes, module)}, ${module.exportedType(home, names.error)}`;
  const isOptional = !operation.needsOptions;
  const declare = (
    family: Family<OperationPlan>,
    returnType: string,
    result: string,
    { parameters = [], typeParameters }: Signature = {},
  ): string => {
    const name = kit.nameOf(family, operation)!;
    module.add({
      kind: StructureKind.Function,
      name,
      isExported: true,
      docs: docsOf([operation.deprecated && "@deprecated"]),
      parameters: [
        { name: client, type: module.exportedType("client", "ApiClient") },
        ...parameters,
      ],
      typeParameters,
      returnType,
      statements: `return ${result};`,
    });
    return name;
  };

  if (!reads(operation)) {
    const variables = isOptional ? `${optionsType} | void` : optionsType;
    declare(
      mutations,
      `${module.type("runtime/query/queries", "Mutation")}<${outcome}, ${variables}>`,
      invoke(
        module.value("runtime/query/queries", "mutation"),
        send,
        client,
        quote(names.call),
      ),
    );
    if (!operation.paging) return;
  }

  const { servers, paging } = operation;
  const rules = [
    servers.length > 0 &&
      `server: ${invoke(module.value("runtime/client/servers", "atServers"), client, serverList(servers, module.plan))}.serverUrl`,
    secrets.length > 0 && `secrets: ${literal(secrets)}`,
  ];
  const keyName = declare(
    keys,
    module.type("runtime/query/cache-keys", "QueryKey"),
    invoke(
      module.value("runtime/query/cache-keys", "queryKey"),
      quote(names.call),
      client,
      options,
      rules.some(Boolean) && braces(rules),
    ),
    {
      parameters: [
        {
          name: options,
          type: `${module.type("runtime/query/cache-keys", "KeyOptions")}<${optionsType}>`,
          hasQuestionToken: true,
        },
      ],
    },
  );
  const args = [send, client, options, keyName];
  const skipToken = module.type("runtime/query/queries", "SkipToken");
  const signature: Signature = {
    typeParameters: [{ name: given, default: "never" }],
    parameters: [
      {
        name: options,
        type: `${optionsType} | ${skipToken}<${given}>`,
        hasQuestionToken: isOptional,
      },
    ],
  };
  if (reads(operation)) {
    declare(
      queries,
      `${module.type("runtime/query/queries", "Query")}<${outcome}, ${skipToken}<${module.global("NoInfer")}<${given}>>>`,
      invoke(module.value("runtime/query/queries", "query"), ...args),
      signature,
    );
  }
  if (!paging) return;
  declare(
    infiniteQueries,
    `${module.type("runtime/query/infinite-queries", "InfiniteQuery")}<${outcome}, ${skipToken}<${module.global("NoInfer")}<${given}>>>`,
    invoke(
      module.value("runtime/query/infinite-queries", "infiniteQuery"),
      ...args,
      pagerOf(paging, module),
    ),
    signature,
  );
}

/** `queries.ts`: keys and options for TanStack Query. */
export const output: Output = {
  entry: ENTRY,
  claims: () => [mutations, keys, queries, infiniteQueries],
  emit(plan, kit) {
    const secretsOf = secretFinder(plan.api);
    // The file exists even where no operation has a helper.
    const module = kit.module(ENTRY);
    // The type parameter from which a `skipToken` is inferred. It must hide no type of the spec.
    const given = module.local("Given");
    for (const operation of plan.operations) {
      addHelpers(operation, secretsOf(operation), given, kit);
    }
  },
};
