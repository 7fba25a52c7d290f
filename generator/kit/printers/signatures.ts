// How a call of an operation is typed and described, by its function and by whatever wraps that.
import type { OperationPlan } from "../../plan/plan.js";
import { isDownload } from "../../plan/outcomes.js";
import { capitalised } from "../../support/words.js";
import type { Module } from "../files/module.js";
import { runtimeType } from "../files/symbols.js";
import { commentText, docsOf } from "../text/literals.js";
import { declareHeaders } from "./headers.js";
import type { Narrowing } from "./narrowings.js";
import { bodyType, errorTypeOf, optionsTypeOf } from "./operations.js";
import { successType } from "./responses.js";

export interface Signature {
  /** The type of the call's options. */
  readonly options: string;
  readonly isOptional: boolean;
  readonly returnType: string;
}

export function operationDocs({
  summary,
  description,
  deprecated,
  method,
  path,
}: OperationPlan): string[] {
  const paragraphs = [
    ...new Set([summary?.trim(), description?.trim()]),
    `\`${method} ${path}\``,
  ];
  return docsOf([
    paragraphs.flatMap((text) => (text ? commentText(text) : [])).join("\n\n"),
    deprecated && "@deprecated",
  ]);
}

/** Declares the type of the successes' headers, and gives the signature for each narrowing, or for none. */
export function signaturesOf(
  operation: OperationPlan,
  module: Module,
): (narrowing?: Narrowing) => Signature {
  const { names, successes, needsOptions } = operation;
  const headers = declareHeaders(
    `${capitalised(names.call)}Headers`,
    successes,
    module,
  );
  return (narrowing) => {
    const promise = module.use(
      runtimeType("client", isDownload(operation) ? "Download" : "Call"),
    );
    const success = successType(operation, module, narrowing?.asked);
    const typeArguments = [
      bodyType(successes, module, narrowing?.asked),
      module.use(errorTypeOf(operation)),
      headers ?? (success && "object"),
      success,
    ];
    return {
      options: narrowing?.type ?? module.use(optionsTypeOf(operation)),
      isOptional:
        !needsOptions && (!narrowing || narrowing.isOptional === true),
      returnType: `${promise}<${typeArguments.filter(Boolean).join(", ")}>`,
    };
  };
}
