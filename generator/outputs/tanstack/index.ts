import type { FunctionDeclarationStructure } from "ts-morph";
import type { Api, Operation } from "../../model/api.js";
import { factsOf } from "../../model/facts.js";
import type { Schema } from "../../model/schema.js";
import { holdsWithin } from "../../model/walk.js";
import { Module, type EmitContext } from "../../kit/module.js";
import { operationsByFile } from "../client/operations/index.js";
import { parameterNames } from "../client/operations/operation.js";
import { needsOptions } from "../client/operations/options.js";
import { contentsOf, isStream, outcomesOf } from "../../plan/outcomes.js";
import { pagerOf } from "../client/operations/paging.js";
import { bodyType } from "../client/operations/responses.js";
import { StructureKind } from "../../kit/morph.js";
import { serverList } from "../client/servers.js";
import { braces, invoke } from "../../kit/syntax.js";
import { docComment, literal, quote } from "../../kit/text.js";

const READING_METHODS = new Set(["GET", "HEAD", "QUERY"]);

/** Gives the names of an operation's query parameters and body fields that the spec marks as credentials. */
function secretFinder(api: Api): (operation: Operation) => string[] {
  const keys = api.securitySchemes.flatMap((scheme) =>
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
        ({ name, schema }) => keys.includes(name) || holdsPassword(schema),
      )
      .map(({ name }) => name);
    return [...new Set(secrets)].sort();
  };
}

function addHelpers(
  operation: Operation,
  home: string,
  secrets: readonly string[],
  module: Module,
): void {
  const { successes } = outcomesOf(operation);
  const contents = contentsOf(successes);
  const reads = READING_METHODS.has(operation.method);
  // A stream can be read once, so it cannot be cached.
  if (reads && contents.length > 0 && contents.every(isStream)) return;

  const names = module.context.names.operation(operation);
  const [client, options] = parameterNames(operation, module);
  const send = module.exportedValue(home, names.call);
  const optionsType = module.exportedType(home, names.options);
  const outcome = `${bodyType(successes, module)}, ${module.exportedType(home, names.error)}`;
  const isOptional = !needsOptions(operation);
  const declare = (
    suffix: string,
    returnType: string,
    result: string,
    ...rest: NonNullable<FunctionDeclarationStructure["parameters"]>
  ): string => {
    const name = module.local(names.call + suffix);
    module.add({
      kind: StructureKind.Function,
      name,
      isExported: true,
      leadingTrivia: docComment([operation.deprecated && "@deprecated"]),
      parameters: [
        { name: client, type: module.exportedType("client", "ApiClient") },
        ...rest,
      ],
      returnType,
      statements: `return ${result};`,
    });
    return name;
  };

  if (!reads) {
    const variables = isOptional ? `${optionsType} | void` : optionsType;
    declare(
      "Mutation",
      `${module.type("runtime/query/queries", "Mutation")}<${outcome}, ${variables}>`,
      invoke(
        module.value("runtime/query/queries", "mutation"),
        send,
        client,
        quote(names.call),
      ),
    );
    if (!operation.pagination) return;
  }

  const { servers, pagination } = operation;
  const rules = [
    servers.length > 0 &&
      `server: ${invoke(module.value("runtime/http/servers", "atServers"), client, serverList(servers))}.serverUrl`,
    secrets.length > 0 && `secrets: ${literal(secrets)}`,
  ];
  const keyName = declare(
    "QueryKey",
    module.type("runtime/query/cache-keys", "QueryKey"),
    invoke(
      module.value("runtime/query/cache-keys", "queryKey"),
      quote(names.call),
      client,
      options,
      rules.some(Boolean) && braces(rules),
    ),
    {
      name: options,
      type: `${module.type("runtime/query/cache-keys", "KeyOptions")}<${optionsType}>`,
      hasQuestionToken: true,
    },
  );
  const args = [send, client, options, invoke(keyName, client, options)];
  const parameter = {
    name: options,
    type: optionsType,
    hasQuestionToken: isOptional,
  };
  if (reads) {
    declare(
      "Query",
      `${module.type("runtime/query/queries", "Query")}<${outcome}>`,
      invoke(module.value("runtime/query/queries", "query"), ...args),
      parameter,
    );
  }
  if (!pagination) return;
  const paging = braces([
    `items: ${literal(pagination.items)}`,
    pagination.style !== "link" && `parameter: ${quote(pagination.parameter)}`,
    `pager: () => ${pagerOf(operation, pagination, module)}`,
  ]);
  declare(
    "InfiniteQuery",
    `${module.type("runtime/query/infinite-queries", "InfiniteQuery")}<${outcome}>`,
    invoke(
      module.value("runtime/query/infinite-queries", "infiniteQuery"),
      ...args,
      paging,
    ),
    parameter,
  );
}

/** `queries.ts`: keys and options for TanStack Query. */
export function emitQueries(context: EmitContext): Module {
  const module = new Module("queries", context);
  const secretsOf = secretFinder(context.api);
  for (const [file, operations] of operationsByFile(context)) {
    for (const operation of operations) {
      addHelpers(operation, `operations/${file}`, secretsOf(operation), module);
    }
  }
  return module;
}
