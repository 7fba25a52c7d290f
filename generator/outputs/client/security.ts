import type { SecurityScheme } from "../../model/api.js";
import { exportedConstant } from "../../kit/files/constant.js";
import type { Module } from "../../kit/files/module.js";
import { block, invoke } from "../../kit/text/syntax.js";
import { literal, quote } from "../../kit/text/literals.js";
import type { OperationPlan, Plan } from "../../plan/plan.js";
import type { Kit } from "../../kit/files/output.js";
import {
  moduleValue,
  runtimeType,
  runtimeValue,
  type ImportSymbol,
} from "../../kit/files/symbols.js";

const PATH = "security";

const KEY_WRITERS = {
  header: runtimeValue("client", "inHeader"),
  query: runtimeValue("client", "inQuery"),
  cookie: runtimeValue("client", "inCookie"),
} as const;

function schemeLiteral(scheme: SecurityScheme, module: Module): string {
  const writer: ImportSymbol =
    scheme.kind === "apiKey"
      ? KEY_WRITERS[scheme.in]
      : runtimeValue("client", scheme.kind === "basic" ? "asBasic" : "asToken");
  return block(
    [
      `name: ${quote(scheme.name)}`,
      `key: ${quote(scheme.kind === "apiKey" ? scheme.parameter : "authorization")}`,
      scheme.kind === "token" && `prefix: ${quote(scheme.prefix)}`,
      `write: ${module.use(writer)}`,
    ],
    ",",
  );
}

/** The schemes that operations use, in a module that the client does not export. None where there are none. */
export function emitSecurity({ operations, schemes }: Plan, kit: Kit): void {
  const used = new Set(operations.flatMap(({ security }) => security.flat()));
  for (const scheme of schemes.filter(({ name }) => used.has(name))) {
    const module = kit.module(PATH);
    module.add(
      exportedConstant(
        scheme.constant,
        schemeLiteral(scheme, module),
        module.use(runtimeType("client", "Scheme")),
      ),
    );
  }
}

/** The schemes of one alternative, each with the scopes that the operation needs of it. */
function schemesOf(
  names: readonly string[],
  operation: OperationPlan,
  module: Module,
): string[] {
  const requirements = operation.scopes.filter((requirement) =>
    names.every((name) => requirement.has(name)),
  );
  const requirement =
    requirements.find(({ size }) => size === names.length) ?? requirements[0];
  return names.map((name) => {
    const { constant } = module.plan.schemes.find((one) => one.name === name)!;
    const scheme = module.use(moduleValue(PATH, constant));
    const scopes = requirement?.get(name) ?? [];
    if (scopes.length === 0) return scheme;
    const scoped = module.use(runtimeValue("client", "scoped"));
    return invoke(scoped, scheme, literal([...scopes]));
  });
}

/** An operation's alternatives. The empty one is left out: a call that meets none is sent bare anyway. */
export function securityOf(
  operation: OperationPlan,
  module: Module,
): string | undefined {
  const alternatives = operation.security
    .filter((names) => names.length > 0)
    .map((names) => schemesOf(names, operation, module));
  if (alternatives.length === 0) return undefined;
  return alternatives.flat().length === 1
    ? invoke(
        module.use(runtimeValue("client", "withScheme")),
        alternatives[0]![0],
      )
    : invoke(
        module.use(runtimeValue("client", "withFirstOf")),
        ...alternatives.map((schemes) => `[${schemes.join(", ")}]`),
      );
}
