import type { PropertySignatureStructure, OptionalKind } from "ts-morph";
import type { SecurityScheme } from "../../model/api.js";
import type { Module } from "../../kit/files/module.js";
import { StructureKind } from "../../kit/files/morph.js";
import type { Kit } from "../../kit/files/output.js";
import { serverList, urlsByName } from "../../kit/printers/servers.js";
import {
  block,
  either,
  invoke,
  optionalMember,
} from "../../kit/text/syntax.js";
import {
  commentText,
  docComment,
  docsOf,
  literal,
  quote,
  typeKey,
  valueKey,
} from "../../kit/text/literals.js";
import { runtimeType, runtimeValue } from "../../kit/files/symbols.js";
import { groupBy } from "../../support/collections.js";
import type { Plan } from "../../plan/plan.js";
import { runtimeExports } from "./own-exports.js";

function property(
  name: string,
  type: string,
  doc: readonly string[],
): OptionalKind<PropertySignatureStructure> {
  return {
    name,
    type: `${type} | undefined`,
    hasQuestionToken: true,
    isReadonly: true,
    docs: docsOf(doc),
  };
}

function serverProperty({
  allServers: servers,
}: Plan): OptionalKind<PropertySignatureStructure> {
  const lines = servers.map(({ name, url }) =>
    commentText(`- \`${name}\`: ${url}`),
  );
  return property("server", either(servers.map(({ name }) => quote(name))), [
    ...new Set(lines),
    `@default ${commentText(quote(servers[0]!.name))}`,
  ]);
}

/** Servers may share a variable's name. It then takes any value that one of them allows. */
function variableMembers({ allServers }: Plan): string[] {
  const byName = groupBy(
    allServers.flatMap(({ variables }) => variables),
    ({ name }) => name,
  );
  return [...byName].map(([name, variables]) => {
    const { description, default: fallback } = variables[0]!;
    const type = variables.every(({ values }) => values)
      ? either(variables.flatMap(({ values }) => values!.map(quote)))
      : "string";
    const doc = docComment([
      description && commentText(description),
      `@default ${commentText(quote(fallback))}`,
    ]);
    return doc + optionalMember(typeKey(name), type);
  });
}

function authMember(scheme: SecurityScheme, module: Module): string {
  const credential = module.use(runtimeType("client", "Credential"));
  const type =
    scheme.kind === "basic"
      ? `${credential}<${module.use(runtimeType("client", "Login"))} | string>`
      : credential;
  const place =
    scheme.kind === "apiKey"
      ? `Sent in the ${scheme.in} as \`${scheme.parameter}\`.`
      : `Sent as \`Authorization: ${scheme.kind === "basic" ? "Basic" : scheme.prefix}\`.`;
  const doc = docComment([
    scheme.description && commentText(scheme.description),
    commentText(place),
  ]);
  return `${doc}${typeKey(scheme.name)}?: ${type}`;
}

function optionProperties(
  module: Module,
): OptionalKind<PropertySignatureStructure>[] {
  const { plan } = module;
  const variables = variableMembers(plan);
  const schemes = plan.schemes.map((scheme) => authMember(scheme, module));
  return [
    serverProperty(plan),
    variables.length > 0 &&
      property("serverVariables", block(variables, ";"), [
        "Values for the `{variables}` in a server's URL.",
      ]),
    schemes.length > 0 &&
      property("auth", block(schemes, ";"), [
        "Credentials by scheme. Each call sends the first alternative that they meet.",
      ]),
  ].filter((member) => member !== false);
}

/** Most APIs have plain URLs, which need none of the runtime. */
function createClientBody(options: string, module: Module): string {
  const { servers, settings } = module.plan;
  const withDefaults =
    settings.drift === "defer"
      ? options
      : `{ ...${options}, drift: ${options}.drift ?? ${quote(settings.drift)} }`;
  const clientOf = module.use(runtimeValue("client", "clientOf"));
  if (servers.some(({ variables }) => variables.length > 0)) {
    const url = invoke(
      module.use(runtimeValue("client", "serverUrl")),
      options,
      serverList(servers, module.plan),
    );
    return `return ${invoke(clientOf, withDefaults, url)};`;
  }
  const urls = urlsByName(module.plan).map(
    ([name, url]) => `${valueKey(name)}: ${literal(url)}`,
  );
  return [
    `const urls = ${block(urls, ",")};`,
    `return ${clientOf}(${withDefaults}, urls[${options}.server ?? ${quote(servers[0]!.name)}]);`,
  ].join("\n");
}

/** `createClient`, `CallError` and their types. */
export function emitClientModule(plan: Plan, kit: Kit): void {
  const { api } = plan;
  const module = kit.module("client");
  const optionsType = module.local("ClientOptions");
  module.reexport(
    runtimeValue("client", "CallError"),
    ...runtimeExports(plan).filter(({ name }) => kit.isGranted(name)),
  );
  module.add(
    {
      kind: StructureKind.Interface,
      name: optionsType,
      isExported: kit.isGranted("ClientOptions"),
      extends: [module.use(runtimeType("client", "CommonClientOptions"))],
      properties: optionProperties(module),
    },
    {
      kind: StructureKind.Interface,
      name: "ApiClient",
      isExported: true,
      docs: [
        "What every operation takes first. It holds no connection, and can be shared.",
      ],
      extends: [optionsType],
      properties: [
        { name: "serverUrl", type: "string | undefined", isReadonly: true },
        {
          name: "brand",
          type: "unique symbol",
          hasQuestionToken: true,
          isReadonly: true,
          docs: [
            "Never set. Its type makes another API's functions refuse this client.",
          ],
        },
      ],
    },
    {
      kind: StructureKind.Function,
      name: "createClient",
      isExported: true,
      docs: docsOf([
        commentText(`Makes a client for ${api.title || "the API"}.`),
      ]),
      parameters: [{ name: "options", type: optionsType, initializer: "{}" }],
      returnType: "ApiClient",
      statements: createClientBody("options", module),
    },
  );
}
