import type { Report } from "../../diagnostics/diagnostic.js";
import { quoted } from "../../diagnostics/printable.js";
import type { Operation } from "../../model/api.js";
import type { Definitions } from "../../model/schema.js";
import type { ReadSettings } from "../../options.js";
import type { Outcomes } from "../outcomes.js";
import { fitRule } from "./fit.js";
import type { Paging } from "./paging.js";

/** A misfit in the options is the user's own, and an error. Other tools give `x-pagination` other forms. */
export function pagingOf(
  operation: Operation & Outcomes,
  definitions: Definitions,
  { pagination: rules }: ReadSettings,
  report: Report,
): Paging | undefined {
  const { id, method, path } = operation;
  const [pagingHint] = operation.pagingHints;
  const key = [id, `${method} ${path}`].find(
    (name) => name && Object.hasOwn(rules, name),
  );
  if (!key && !pagingHint) return undefined;
  const rule = key ? rules[key] : pagingHint?.rule;
  const fitted = fitRule(rule, operation, definitions);
  if ("style" in fitted) return fitted;
  report({
    code: key ? "invalid-pagination" : "ignored-pagination",
    at: key ? operation.at : pagingHint!.at,
    message: key
      ? `The pagination option for ${quoted(key)} does not fit: ${fitted.cause}.`
      : `x-pagination is ignored: ${fitted.cause}.`,
    mend: fitted.mend,
  });
  return undefined;
}
