import type { FunctionDeclarationStructure } from "ts-morph";
import {
  API_CLIENT,
  asType,
  bodyType,
  braces,
  contentsOf,
  docsOf,
  eachOperation,
  entryValue,
  factsOf,
  functionOf,
  holdsWithin,
  invoke,
  isStream,
  literal,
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
  type Schema,
} from "../../kit/index.js";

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
  const send = module.use(functionOf(operation));
  const optionsType = module.use(asType(entryValue(home, names.options)));
  const outcome = `${bodyType(successes, module)}, ${module.use(asType(entryValue(home, names.error)))}`;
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

  if (!reads(operation)) {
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
    if (!operation.paging) return;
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
  if (reads(operation)) {
    declare(
      queries,
      `${module.use(runtimeType("query", "Query"))}<${outcome}, ${skipToken}<${module.global("NoInfer")}<${given}>>>`,
      invoke(module.use(runtimeValue("query", "query")), ...args),
      signature,
    );
  }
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
