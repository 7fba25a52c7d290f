import { schemesOf } from "../../plan/wire/requests.js";
import { Module } from "../../kit/files/module.js";
import {
  StructureKind,
  VariableDeclarationKind,
} from "../../kit/files/morph.js";
import type { Kit, Output } from "../../kit/files/output.js";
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
import { emitTag, tagExportsOf, type TagExports } from "./operations.js";
import { Shapes } from "./shapes.js";
import { canStream } from "./signatures.js";
import { emitWebhooks, WEBHOOK_NAMES } from "./webhooks.js";

const ENTRY = "handlers";

const FIXED_NAMES = [
  "AuthContext",
  "AuthFunctions",
  "createHandler",
  "HandlerOptions",
  "Handlers",
  "InvalidResponseError",
  "notImplemented",
  "parseJson",
  "RefusedRequest",
  "ReplyBody",
  "RequestHandler",
  "StreamableName",
];

/** The names of the schemes that any operation asks for. */
export function usedSchemes({ operations }: Plan): Set<string> {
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

const TYPE_PARAMETERS = {
  callers: { name: "Callers", default: "unknown" },
  context: { name: "Context", default: "unknown" },
  streamed: {
    name: "Streamed",
    constraint: "StreamableName",
    default: "never",
  },
};
const TYPE_ARGUMENTS = "<Callers, Context, Streamed>";

function emitHandlers(entry: Module, tags: readonly TagExports[]): void {
  const bases = tags.map(
    ({ path, handlersType, takes }) =>
      `${entry.use(asType(moduleValue(path, handlersType)))}<${takes.map((one) => TYPE_PARAMETERS[one].name).join(", ")}>`,
  );
  const taken = new Set<string>(tags.flatMap(({ takes }) => takes));
  const streamable = entry.plan.operations.filter(canStream);
  entry.add(
    {
      kind: StructureKind.TypeAlias,
      isExported: true,
      docs: ["The operations that can take their body as a stream."],
      name: "StreamableName",
      type: either(streamable.map(({ names }) => quote(names.call))),
    },
    {
      kind: StructureKind.Interface,
      isExported: true,
      docs: [
        "A function for each operation. `Callers` says who each security scheme finds to be calling, `Context` is what\n`context` gives, and `Streamed` names the operations in `streams`.",
      ],
      name: "Handlers",
      // The compiler refuses a type parameter that is not used, unless its name begins with `_`.
      typeParameters: Object.entries(TYPE_PARAMETERS).map(([key, one]) =>
        taken.has(key) ? one : { ...one, name: `_${one.name}` },
      ),
      extends: bases,
    },
  );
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
      typeParameters: Object.values(TYPE_PARAMETERS),
      type: `${entry.use(runtimeType("server", "OptionsFor"))}<Handlers${TYPE_ARGUMENTS}, Context, Streamed> & { readonly ${auth} }`,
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
      typeParameters: Object.values(TYPE_PARAMETERS),
      parameters: [
        { name: "options", type: `HandlerOptions${TYPE_ARGUMENTS}` },
      ],
      returnType: entry.use(runtimeType("server", "RequestHandler")),
      statements: `return ${handlerFor}(${brackets(endpoints)}, ${schemes}, options);`,
    },
  );
}

function emitTags(plan: Plan, kit: Kit): TagExports[] {
  const byFile = groupBy(plan.operations, ({ file }) => file);
  const shapes = new Shapes(plan, () => kit.module(`${ENTRY}/shapes`));
  const rivals = shapes.defaults.areContested
    ? [...plan.operations, ...plan.definitions]
    : [];
  return [...byFile.keys()].sort().map((file) => {
    const path = `${ENTRY}/operations/${file}`;
    const operations = byFile.get(file)!;
    kit.excerpt(
      `${path}.ts`,
      [...operations, ...rivals],
      (module, declare) => {
        shapes.home.admit(module, declare);
        emitTag(module, file, operations, shapes);
      },
      { declare: shapes.declare },
    );
    return tagExportsOf(new Module(path, plan), file, operations);
  });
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
    const tags = emitTags(plan, kit);
    const entry = kit.module(ENTRY);
    const hasWebhooks = plan.api.payloads.length > 0;
    entry.reexport(runtimeValue("checks", "parseJson"));
    entry.reexport(runtimeValue("server", "InvalidResponseError"));
    entry.reexport(runtimeValue("server", "notImplemented"));
    entry.reexport(runtimeType("server", "AuthContext"));
    entry.reexport(runtimeType("server", "RefusedRequest"));
    entry.reexport(runtimeType("server", "ReplyBody"));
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
