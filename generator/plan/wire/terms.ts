import { holdsRenamed, needsReviving } from "../../model/revival.js";
import type { Definitions, Schema } from "../../model/schema.js";
import type { SchemePlan } from "../plan.js";
import type { FUNCTIONS } from "./functions.js";

type Functions = typeof FUNCTIONS;

type Absent = false | undefined;

type Member = readonly [key: string, term: Term];

export interface RecordTerm {
  readonly kind: "record";
  readonly members: readonly Member[];
}

export interface CheckTerm {
  readonly kind: "check";
  readonly schema: Schema;
  /** Names the private guards that it may need. */
  readonly subject: string;
  /** Whether the value must keep to the spec, whatever `enums` and `unions` have opened. */
  readonly isWritten: boolean;
  /** A codec also says how the value is decoded and encoded. An encoder only encodes, and may check nothing. */
  readonly role?: "codec" | "encoder";
}

/**
 * A part of how an operation is sent and read, in terms of the runtime's functions. It is printed in a client or
 * run as it is, so commands and clients cannot disagree.
 */
export type Term =
  | CheckTerm
  | { readonly kind: "literal"; readonly value: string | boolean }
  | { readonly kind: "pattern"; readonly pattern: RegExp }
  | { readonly kind: "list"; readonly items: readonly Term[] }
  | RecordTerm
  | { readonly kind: "scheme"; readonly scheme: SchemePlan }
  /** The function itself or, with `args`, what it gives for them. */
  | {
      readonly kind: "function";
      readonly part: keyof Functions;
      readonly name: string;
      readonly args?: readonly Term[];
    };

export type ClientFunction = keyof Functions["client"];

export function fromRuntime<Part extends keyof Functions>(
  part: Part,
  name: keyof Functions[Part] & string,
  args?: readonly Term[],
): Term {
  return { kind: "function", part, name, args };
}

export function named(name: ClientFunction): Term {
  return fromRuntime("client", name);
}

function present(terms: readonly (Term | Absent)[]): Term[] {
  return terms.filter((term) => term !== false && term !== undefined);
}

/** Arguments that are absent must come last. */
export function applied(
  name: ClientFunction,
  ...args: (Term | Absent)[]
): Term {
  return fromRuntime("client", name, present(args));
}

export function literal(value: string | boolean): Term {
  return { kind: "literal", value };
}

export function list(items: readonly (Term | Absent)[]): Term {
  return { kind: "list", items: present(items) };
}

/** A member whose term is absent is left out. `undefined` where none is left. */
export function record(
  members: Iterable<readonly [string, Term | Absent]>,
): RecordTerm | undefined {
  const kept = [...members].filter((member): member is Member => !!member[1]);
  return kept.length > 0 ? { kind: "record", members: kept } : undefined;
}

export const NO_MEMBERS: Term = { kind: "record", members: [] };

/** What parses JSON for a schema, where `JSON.parse` is not enough. */
export function parserFor(
  schema: Schema,
  definitions: Definitions,
): Term | false {
  if (needsReviving(schema, definitions))
    return fromRuntime("checks", "parseRevived");
  return (
    holdsRenamed(schema, definitions) && fromRuntime("checks", "parseRenamed")
  );
}

export function codec(schema: Schema, subject: string): Term {
  return { kind: "check", schema, subject, isWritten: false, role: "codec" };
}

export function encoder(schema: Schema, subject: string): Term {
  return { kind: "check", schema, subject, isWritten: false, role: "encoder" };
}

export function writtenCheck(schema: Schema, subject: string): Term {
  return { kind: "check", schema, subject, isWritten: true };
}
