import { schemesOf } from "../../plan/wire/requests.js";
import type { Module } from "../../kit/files/module.js";
import {
  StructureKind,
  VariableDeclarationKind,
} from "../../kit/files/morph.js";
import type { Output } from "../../kit/files/output.js";
import {
  block,
  brackets,
  either,
  optionalMember,
} from "../../kit/text/syntax.js";
import { quote, typeKey } from "../../kit/text/literals.js";
import {
  asType,
  moduleValue,
  runtimeType,
  runtimeValue,
} from "../../kit/files/symbols.js";
import { groupBy } from "../../support/collections.js";
import type { Plan } from "../../plan/plan.js";
import type { Scheme } from "../../runtime/server/endpoint.js";
import { LiteralPrinter } from "./literals.js";
import { emitTag, type TagExports } from "./operations.js";
import { Shapes } from "./shapes.js";
import { emitWebhooks, WEBHOOK_NAMES } from "./webhooks.js";

const ENTRY = "handlers";

const FIXED_NAMES = [
  "AuthContext",
  "AuthFunctions",
  "createHandler",
  "HandlerOptions",
  "Handlers",
  "InvalidResponseError",
  "parseJson",
  "RequestHandler",
];

/** The names of the schemes that any operation asks for. */
function usedSchemes({ operations }: Plan): Set<string> {
  return new Set(
    operations.flatMap(({ scopes }) =>
      scopes.flatMap((requirement) => [...requirement.keys()]),
    ),
  );
}

/** The names of the schemes of which any operation asks a scope. */
function scopedSchemes({ operations }: Plan): string[] {
  const asked = operations.flatMap(({ scopes }) =>
    scopes.flatMap((requirement) => [...requirement]),
  );
  const names = asked
    .filter(([, scopes]) => scopes.length > 0)
    .map(([name]) => name);
  return [...new Set(names)].sort();
}

function credentialType({ kind }: Scheme, entry: Module): string {
  if (kind === "basic") return entry.use(runtimeType("server", "BasicLogin"));
  return kind === "external" ? entry.global("Request") : "string";
}

function emitAuth(entry: Module): void {
  const used = usedSchemes(entry.plan);
  const members = Object.entries(schemesOf(entry.plan)).map(
    ([name, scheme]) => {
      const type = credentialType(scheme, entry);
      return used.has(name)
        ? `${typeKey(name)}: ${type}`
        : `${typeKey(name)}?: ${type}`;
    },
  );
  const scoped = scopedSchemes(entry.plan).map(quote);
  const withScopes = scoped.length > 0 ? `, ${either(scoped)}` : "";
  entry.add({
    kind: StructureKind.TypeAlias,
    isExported: true,
    docs: [
      "A function for each security scheme. It is given the credential, and says who is calling.",
    ],
    name: "AuthFunctions",
    typeParameters: [{ name: "Callers", default: "unknown" }],
    type: `${entry.use(runtimeType("server", "AuthFunctionsFor"))}<${block(members, ";")}, Callers${withScopes}>`,
  });
}

function emitHandlers(entry: Module, tags: readonly TagExports[]): void {
  const bases = tags.map(
    ({ path, handlersType, isGeneric }) =>
      `${entry.use(asType(moduleValue(path, handlersType)))}${isGeneric ? "<Callers>" : ""}`,
  );
  const isGeneric = tags.some((tag) => tag.isGeneric);
  entry.add({
    kind: StructureKind.Interface,
    isExported: true,
    docs: [
      "A function for each operation. `Callers` says who each security scheme finds to be calling.",
    ],
    name: "Handlers",
    // The compiler refuses a type parameter that is not used, unless its name begins with `_`.
    typeParameters: [
      { name: isGeneric ? "Callers" : "_Callers", default: "unknown" },
    ],
    extends: bases,
  });
}

function emitCreateHandler(entry: Module, tags: readonly TagExports[]): void {
  const auth =
    usedSchemes(entry.plan).size > 0
      ? "auth: AuthFunctions<Callers>"
      : optionalMember("auth", "AuthFunctions<Callers>");
  const schemes = entry.local("schemes");
  const endpoints = tags.map(
    ({ path, endpoints }) => `...${entry.use(moduleValue(path, endpoints))}`,
  );
  const handlerFor = entry.use(runtimeValue("server", "handlerFor"));
  entry.add(
    {
      kind: StructureKind.TypeAlias,
      isExported: true,
      name: "HandlerOptions",
      typeParameters: [{ name: "Callers", default: "unknown" }],
      type: `${entry.use(runtimeType("server", "OptionsFor"))}<Handlers<Callers>> & { readonly ${auth} }`,
    },
    {
      kind: StructureKind.VariableStatement,
      declarationKind: VariableDeclarationKind.Const,
      declarations: [
        {
          name: schemes,
          type: entry.use(runtimeType("server", "Schemes")),
          initializer: new LiteralPrinter(entry).print(
            schemesOf(entry.plan),
            "scheme",
            runtimeType("server", "Scheme"),
          ),
        },
      ],
    },
    {
      kind: StructureKind.Function,
      isExported: true,
      docs: [
        "A function from `Request` to `Response` that routes, authenticates and checks, and calls an operation.",
      ],
      name: "createHandler",
      typeParameters: [{ name: "Callers", default: "unknown" }],
      parameters: [{ name: "options", type: "HandlerOptions<Callers>" }],
      returnType: entry.use(runtimeType("server", "RequestHandler")),
      statements: `return ${handlerFor}(${brackets(endpoints)}, ${schemes}, options);`,
    },
  );
}

/** `handlers.ts`, an entry of its own, and a module behind it for each tag. */
export const output: Output = {
  entry: ENTRY,
  claims: ({ api }) => [
    ...FIXED_NAMES,
    ...(api.payloads.length > 0 ? WEBHOOK_NAMES : []),
  ],
  spans: {
    createHandler: "operations",
    HandlerOptions: "operations",
    Handlers: "operations",
    ...Object.fromEntries(WEBHOOK_NAMES.map((name) => [name, "payloads"])),
  },
  emit(plan, kit) {
    const byFile = groupBy(plan.operations, ({ file }) => file);
    const shapes = new Shapes(plan, () => kit.module(`${ENTRY}/shapes`));
    const tags = [...byFile.keys()]
      .sort()
      .map((file) =>
        emitTag(
          kit.module(`${ENTRY}/operations/${file}`),
          file,
          byFile.get(file)!,
          shapes,
        ),
      );
    const entry = kit.module(ENTRY);
    const hasWebhooks = plan.api.payloads.length > 0;
    entry.reexport(runtimeValue("checks", "parseJson"));
    entry.reexport(runtimeValue("server", "InvalidResponseError"));
    entry.reexport(runtimeType("server", "AuthContext"));
    entry.reexport(runtimeType("server", "RequestHandler"));
    if (hasWebhooks) {
      entry.reexport(runtimeType("server", "SignatureScheme"));
      entry.reexport(runtimeValue("server", "WebhookError"));
      entry.reexport(runtimeType("server", "WebhookOptions"));
    }
    emitHandlers(entry, tags);
    emitAuth(entry);
    emitCreateHandler(entry, tags);
    if (hasWebhooks) emitWebhooks(entry, kit);
  },
};
