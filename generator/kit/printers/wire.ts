// Writes the wire plan as source text.
import type { RecordTerm, Term } from "../../plan/wire/terms.js";
import type { Module } from "../files/module.js";
import { moduleValue, runtimeValue } from "../files/symbols.js";
import { literal } from "../text/literals.js";
import { braces, invoke } from "../text/syntax.js";
import { codecOf, encoderOf } from "./codecs.js";
import { dataKey } from "./data-printer.js";
import { checkOf, writtenCheckOf } from "./guards.js";
import { patternExpression } from "./patterns.js";

/** Declares the schemes that operations use. The client does not export it. */
export const SECURITY_MODULE = "security";

export function printTerm(term: Term, module: Module): string {
  const print = (inner: Term): string => printTerm(inner, module);
  switch (term.kind) {
    case "literal":
      return literal(term.value);
    case "pattern":
      return patternExpression(term.pattern, module);
    case "list":
      return `[${term.items.map(print).join(", ")}]`;
    case "record":
      return braces(printMembers(term, module));
    case "scheme":
      return module.use(moduleValue(SECURITY_MODULE, term.scheme.constant));
    case "check": {
      if (term.role === "encoder")
        return encoderOf(term.schema, module, term.subject);
      const printCheck = term.isWritten ? writtenCheckOf : checkOf;
      const check = printCheck(term.schema, module, term.subject);
      return term.role
        ? codecOf(term.schema, check, module, term.subject)
        : check;
    }
    case "function": {
      const name = module.use(runtimeValue(term.part, term.name));
      return term.args ? invoke(name, ...term.args.map(print)) : name;
    }
  }
}

export function printMembers(
  { members }: RecordTerm,
  module: Module,
): string[] {
  return members.map(
    ([key, member]) => `${dataKey(key)}: ${printTerm(member, module)}`,
  );
}
