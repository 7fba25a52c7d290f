import type { Api, Operation, SecurityScheme } from "../../model/api.js";
import { byText, camelCase, identifier } from "../../text/words.js";
import { exportedConstant } from "../../kit/constant.js";
import { Module, type EmitContext } from "../../kit/module.js";
import type { RuntimeValue } from "../../kit/runtime/index.js";
import { block, invoke } from "../../kit/syntax.js";
import { quote } from "../../kit/text.js";

const PATH = "security";

const KEY_WRITERS = {
  header: ["runtime/http/credentials", "inHeader"],
  query: ["runtime/http/query-key", "inQuery"],
  cookie: ["runtime/http/cookies", "inCookie"],
} as const;

const constantNames = new WeakMap<Api, Map<string, string>>();

/** The name of each scheme's constant. */
function constantsOf(api: Api): ReadonlyMap<string, string> {
  let names = constantNames.get(api);
  if (names) return names;
  constantNames.set(api, (names = new Map()));
  const taken = new Set<string>();
  for (const scheme of api.securitySchemes
    .map(({ name }) => name)
    .sort(byText)) {
    let name = identifier(`${camelCase(scheme) || "unnamed"}Scheme`);
    while (taken.has(name)) name += "_";
    taken.add(name);
    names.set(scheme, name);
  }
  return names;
}

function schemeLiteral(scheme: SecurityScheme, module: Module): string {
  const writer: RuntimeValue =
    scheme.kind === "apiKey"
      ? KEY_WRITERS[scheme.in]
      : [
          "runtime/http/credentials",
          scheme.kind === "basic" ? "asBasic" : "asToken",
        ];
  return block(
    [
      `name: ${quote(scheme.name)}`,
      `key: ${quote(scheme.kind === "apiKey" ? scheme.parameter : "authorization")}`,
      scheme.kind === "token" && `prefix: ${quote(scheme.prefix)}`,
      `write: ${module.value(...writer)}`,
    ],
    ",",
  );
}

/** The schemes that operations use, in a module that the client does not export. None where there are none. */
export function emitSecurity(context: EmitContext): Module[] {
  const { api } = context;
  const used = new Set(
    api.operations.flatMap(({ security }) => security.flat()),
  );
  const module = new Module(PATH, context);
  for (const scheme of api.securitySchemes.filter(({ name }) =>
    used.has(name),
  )) {
    module.add(
      exportedConstant(
        constantsOf(api).get(scheme.name)!,
        schemeLiteral(scheme, module),
        module.type("runtime/http/operation", "Scheme"),
      ),
    );
  }
  return used.size > 0 ? [module] : [];
}

/** An operation's alternatives. The empty one is left out: a call that meets none is sent bare anyway. */
export function securityOf(
  operation: Operation,
  module: Module,
): string | undefined {
  const constants = constantsOf(module.context.api);
  const alternatives = operation.security
    .filter((schemes) => schemes.length > 0)
    .map((schemes) =>
      schemes.map((name) => module.valueFrom(PATH, constants.get(name)!)),
    );
  if (alternatives.length === 0) return undefined;
  return alternatives.flat().length === 1
    ? invoke(
        module.value("runtime/http/credentials", "withScheme"),
        alternatives[0]![0],
      )
    : invoke(
        module.value("runtime/http/alternatives", "withFirstOf"),
        ...alternatives.map((schemes) => `[${schemes.join(", ")}]`),
      );
}
