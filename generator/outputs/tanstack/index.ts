import type { FunctionDeclarationStructure } from "ts-morph";
import {
  API_CLIENT,
  bodyType,
  braces,
  docsOf,
  eachOperation,
  errorTypeOf,
  factsOf,
  functionOf,
  holdsWithin,
  invoke,
  literal,
  optionsTypeOf,
  pagerOf,
  parameterNames,
  quote,
  runtimeType,
  runtimeValue,
  serverList,
  StructureKind,
  type Api,
  type Family,
  type Kit,
  type OperationPlan,
  type Output,
  type Plan,
  type Schema,
  wireNameIn,
} from "../../kit/index.js";
import { hasReadingMethod, isQuery, reportUnknownQueries } from "./reading.js";
import { addResourceFilter, RESOURCE_FILTER } from "./resources.js";

const ENTRY = "queries";

/** What a helper takes beside the client. */
type Signature = Pick<
  FunctionDeclarationStructure,
  "parameters" | "typeParameters"
>;

function named(
  suffix: string,
  applies: (operation: OperationPlan, plan: Plan) => boolean,
): Family<OperationPlan> {
  return eachOperation((operation, plan) =>
    applies(operation, plan) ? operation.names.call + suffix : undefined,
  );
}

const mutations = named(
  "Mutation",
  (operation) => !hasReadingMethod(operation),
);
const keys = named("QueryKey", isQuery);
const queries = named("Query", isQuery);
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
  return ({ groups, body }) => {
    const fields = (body?.contents ?? []).flatMap(({ schema }) =>
      [...factsOf(api.definitions).properties(schema).values()].map((one) => ({
        ...one,
        wireName: wireNameIn(schema, one.name, api.definitions),
      })),
    );
    const secrets = [...groups.flatMap((group) => group.parameters), ...fields]
      .filter(
        ({ wireName, schema }) =>
          keyNames.includes(wireName) || holdsPassword(schema),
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
  const isCached = kit.nameOf(keys, operation) !== undefined;
  if (hasReadingMethod(operation) && !isCached) return;
  const module = kit.module(ENTRY);
  const { names, successes } = operation;
  const [client, options] = parameterNames(operation);
  const send = module.use(functionOf(operation));
  const optionsType = module.use(optionsTypeOf(operation));
  const outcome = `${bodyType(successes, module)}, ${module.use(errorTypeOf(operation))}`;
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
        { name: client, type: module.use(API_CLIENT) },
        ...parameters,
      ],
      typeParameters,
      returnType,
      statements: `return ${result};`,
    });
    return name;
  };

  if (!hasReadingMethod(operation)) {
    const variables = isOptional ? `${optionsType} | void` : optionsType;
    declare(
      mutations,
      `${module.use(runtimeType("query", "Mutation"))}<${outcome}, ${variables}>`,
      invoke(
        module.use(runtimeValue("query", "mutation")),
        send,
        client,
        quote(names.call),
      ),
    );
    if (!isCached) return;
  }

  const { servers, paging } = operation;
  const rules = [
    servers.length > 0 &&
      `server: ${invoke(module.use(runtimeValue("client", "atServers")), client, serverList(servers, module.plan))}.serverUrl`,
    secrets.length > 0 && `secrets: ${literal(secrets)}`,
  ];
  const keyName = declare(
    keys,
    module.use(runtimeType("query", "QueryKey")),
    invoke(
      module.use(runtimeValue("query", "queryKey")),
      quote(names.call),
      client,
      options,
      rules.some(Boolean) && braces(rules),
    ),
    {
      parameters: [
        {
          name: options,
          type: `${module.use(runtimeType("query", "KeyOptions"))}<${optionsType}>`,
          hasQuestionToken: true,
        },
      ],
    },
  );
  const args = [send, client, options, keyName];
  const skipToken = module.use(runtimeType("query", "SkipToken"));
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
  declare(
    queries,
    `${module.use(runtimeType("query", "Query"))}<${outcome}, ${skipToken}<${module.global("NoInfer")}<${given}>>>`,
    invoke(module.use(runtimeValue("query", "query")), ...args),
    signature,
  );
  if (!paging) return;
  declare(
    infiniteQueries,
    `${module.use(runtimeType("query", "InfiniteQuery"))}<${outcome}, ${skipToken}<${module.global("NoInfer")}<${given}>>>`,
    invoke(
      module.use(runtimeValue("query", "infiniteQuery")),
      ...args,
      pagerOf(paging, module),
    ),
    signature,
  );
}

/** `queries.ts`: keys and options for TanStack Query. */
export const output: Output = {
  entry: ENTRY,
  claims: () => [RESOURCE_FILTER, mutations, keys, queries, infiniteQueries],
  emit(plan, kit) {
    const secretsOf = secretFinder(plan.api);
    reportUnknownQueries(plan, kit);
    const module = kit.module(ENTRY);
    // The type parameter from which a `skipToken` is inferred. It must hide no type of the spec.
    const given = module.local("Given");
    for (const operation of plan.operations) {
      addHelpers(operation, secretsOf(operation), given, kit);
    }
    const keyed = plan.operations.filter((one) => isQuery(one, plan));
    addResourceFilter(
      new Map(keyed.map((one) => [one, kit.nameOf(keys, one)!])),
      module,
    );
  },
};
