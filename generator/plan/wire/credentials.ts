// How a client sends credentials.
import type { Operation, SecurityScheme } from "../../model/api.js";
import type { SchemePlan } from "../plan.js";
import { applied, list, literal, named, record, type Term } from "./terms.js";

const KEY_WRITERS = {
  header: "inHeader",
  query: "inQuery",
  cookie: "inCookie",
} as const;

/** The runtime's `Scheme`. */
export function schemeTerm(scheme: SecurityScheme): Term {
  const isKey = scheme.kind === "apiKey";
  const httpWriter = scheme.kind === "basic" ? "asBasic" : "asToken";
  return record([
    ["name", literal(scheme.name)],
    ["key", literal(isKey ? scheme.parameter : "authorization")],
    ["prefix", scheme.kind === "token" && literal(scheme.prefix)],
    ["write", named(isKey ? KEY_WRITERS[scheme.in] : httpWriter)],
  ])!;
}

/** The schemes of one alternative, each with the scopes that the operation needs of it. */
function scopedSchemes(
  names: readonly string[],
  scopes: Operation["scopes"],
  schemes: readonly SchemePlan[],
): Term[] {
  const requirements = scopes.filter((requirement) =>
    names.every((name) => requirement.has(name)),
  );
  const requirement =
    requirements.find(({ size }) => size === names.length) ?? requirements[0];
  return names.map((name) => {
    const scheme = schemes.find((one) => one.name === name)!;
    const term: Term = { kind: "scheme", scheme };
    const needed = requirement?.get(name) ?? [];
    return needed.length > 0
      ? applied("scoped", term, list(needed.map(literal)))
      : term;
  });
}

/** An operation's alternatives. The empty one is left out: a call that meets none is sent bare anyway. */
export function authOf(
  { security, scopes }: Pick<Operation, "security" | "scopes">,
  schemes: readonly SchemePlan[],
): Term | undefined {
  const alternatives = security
    .filter((names) => names.length > 0)
    .map((names) => scopedSchemes(names, scopes, schemes));
  if (alternatives.length === 0) return undefined;
  return alternatives.flat().length === 1
    ? applied("withScheme", alternatives[0]![0])
    : applied("withFirstOf", ...alternatives.map(list));
}
