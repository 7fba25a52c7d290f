// The name, title and description of a tool.
import { createHash } from "node:crypto";
import type { OperationPlan } from "../../plan/plan.js";

const MAX_NAME_LENGTH = 64;
const HASH_LENGTH = 8;

/** What the strictest clients take. */
const MAX_DESCRIPTION_LENGTH = 1024;
const MAX_TITLE_LENGTH = 120;

const NOT_IN_NAME = /[^A-Za-z0-9_]/g;

/**
 * The function's name where clients take it. Any other is cut, and ends in a hash of all of it, so it depends on
 * no other operation. The hyphen keeps it apart from the name of every function.
 */
export function toolName(functionName: string): string {
  const plain = functionName.replace(NOT_IN_NAME, "_");
  if (plain === functionName && plain.length <= MAX_NAME_LENGTH) return plain;
  const hash = createHash("sha256").update(functionName).digest("hex");
  const suffix = `-${hash.slice(0, HASH_LENGTH)}`;
  return plain.slice(0, MAX_NAME_LENGTH - suffix.length) + suffix;
}

/** Cuts after a word where there is one near the limit, and never inside a character. */
function shortened(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  const start = text.slice(0, maxLength - "…".length);
  return `${start.replace(/\s+\S{0,40}$|\p{Cs}$/u, "")}…`;
}

export function titleOf({ summary, names }: OperationPlan): string {
  const [line] = summary?.trim().split(/\r?\n/) ?? [];
  return shortened(line || names.call, MAX_TITLE_LENGTH);
}

export function descriptionOf(operation: OperationPlan): string {
  const { summary, description, deprecated, method, path } = operation;
  const paragraphs = new Set([summary?.trim(), description?.trim()]);
  const text = [...paragraphs].filter(Boolean).join("\n\n");
  return shortened(
    (deprecated ? "Deprecated. " : "") + (text || `${method} ${path}`),
    MAX_DESCRIPTION_LENGTH,
  );
}
