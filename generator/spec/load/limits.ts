import { Refusal } from "./parsed.js";

export const MEBIBYTE = 2 ** 20;

/** Each is far above the published specs that we know. docs/specs.md states them. */
export const LIMITS = {
  fileBytes: 128 * MEBIBYTE,
  /** A YAML syntax tree takes many times the memory of its text. */
  yamlBytes: 32 * MEBIBYTE,
  nesting: 256,
  /** What aliases may add to one file. */
  aliasedValues: 1_000_000,
  aliasedCharacters: 64 * MEBIBYTE,
  remoteDocuments: 1_000,
  remoteSeconds: 30,
} as const;

export function tooLarge(): Refusal {
  return new Refusal(
    "limit-exceeded",
    `The document is larger than the limit of ${LIMITS.fileBytes / MEBIBYTE} MiB.`,
    "Split it into files that refer to each other.",
  );
}

export function tooDeep(offset: number): Refusal {
  return new Refusal(
    "limit-exceeded",
    `The nesting is deeper than the limit of ${LIMITS.nesting} levels.`,
    "Move the inner part to a component, and refer to it with $ref.",
    offset,
  );
}
