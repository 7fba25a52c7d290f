import type { SecurityScheme } from "../../model/api.js";
import { exportedConstant } from "../../kit/constant.js";
import type { Module } from "../../kit/module.js";
import type { RuntimeValue } from "../../kit/runtime/index.js";
import { block, invoke } from "../../kit/syntax.js";
import { literal, quote } from "../../kit/text.js";
import type { OperationPlan, Plan } from "../../plan/plan.js";
import type { Kit } from "../../kit/output.js";

const PATH = "security";

const KEY_WRITERS = {
  header: ["runtime/client/request/credentials", "inHeader"],
  query: ["runtime/client/query-key", "inQuery"],
  cookie: ["runtime/client/request/cookies", "inCookie"],
} as const;

function schemeLiteral(scheme: SecurityScheme, module: Module): string {
  const writer: RuntimeValue =
    scheme.kind === "apiKey"
      ? KEY_WRITERS[scheme.in]
      : [
          "runtime/client/request/credentials",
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
export function emitSecurity({ operations, schemes }: Plan, kit: Kit): void {
  const used = new Set(operations.flatMap(({ security }) => security.flat()));
  for (const scheme of schemes.filter(({ name }) => used.has(name))) {
    const module = kit.module(PATH);
    module.add(
      exportedConstant(
        scheme.constant,
        schemeLiteral(scheme, module),
        module.type("runtime/client/operation", "Scheme"),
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
    const scheme = module.valueFrom(PATH, constant);
    const scopes = requirement?.get(name) ?? [];
    if (scopes.length === 0) return scheme;
    const scoped = module.value("runtime/client/request/credentials", "scoped");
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
        module.value("runtime/client/request/credentials", "withScheme"),
        alternatives[0]![0],
      )
    : invoke(
        module.value("runtime/client/request/alternatives", "withFirstOf"),
        ...alternatives.map((schemes) => `[${schemes.join(", ")}]`),
      );
}
