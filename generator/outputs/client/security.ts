import type { SecurityScheme } from "../../model/api.js";
import { exportedConstant } from "../../kit/constant.js";
import type { Module } from "../../kit/module.js";
import type { RuntimeValue } from "../../kit/runtime/index.js";
import { block, invoke } from "../../kit/syntax.js";
import { quote } from "../../kit/text.js";
import type { OperationPlan, Plan } from "../../plan/plan.js";
import type { Kit } from "../../kit/output.js";

const PATH = "security";

const KEY_WRITERS = {
  header: ["runtime/http/credentials", "inHeader"],
  query: ["runtime/http/query-key", "inQuery"],
  cookie: ["runtime/http/cookies", "inCookie"],
} as const;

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
export function emitSecurity({ operations, schemes }: Plan, kit: Kit): void {
  const used = new Set(operations.flatMap(({ security }) => security.flat()));
  for (const scheme of schemes.filter(({ name }) => used.has(name))) {
    const module = kit.module(PATH);
    module.add(
      exportedConstant(
        scheme.constant,
        schemeLiteral(scheme, module),
        module.type("runtime/http/operation", "Scheme"),
      ),
    );
  }
}

/** An operation's alternatives. The empty one is left out: a call that meets none is sent bare anyway. */
export function securityOf(
  operation: OperationPlan,
  module: Module,
): string | undefined {
  const constantOf = (name: string): string =>
    module.plan.schemes.find((scheme) => scheme.name === name)!.constant;
  const alternatives = operation.security
    .filter((schemes) => schemes.length > 0)
    .map((schemes) =>
      schemes.map((name) => module.valueFrom(PATH, constantOf(name))),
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
