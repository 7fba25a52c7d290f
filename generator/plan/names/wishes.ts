// The names that a spec's own schemas and operations would like.
import type { Report } from "../../support/diagnostics/diagnostic.js";
import type { Operation } from "../../model/api.js";
import type { Location } from "../../support/diagnostics/location.js";
import { operationWords, routeWords } from "../../model/operation-words.js";
import type { Definition } from "../../model/schema.js";
import {
  camelCase,
  identifier,
  isIdentifier,
  isReserved,
  pascalCase,
} from "../../support/words.js";
import type { Wish } from "./allotter.js";

/** These never give way to the spec. */
export const ALWAYS_EXPORTED = ["createClient", "CallError", "ApiClient"];

/** Legal for a function, but not for a type. */
const TYPE_KEYWORDS =
  /^(?:any|as|bigint|boolean|infer|intrinsic|keyof|never|number|object|readonly|string|symbol|unique|unknown)$/;

export function isTypeKeyword(name: string): boolean {
  return TYPE_KEYWORDS.test(name);
}

/** Whether the spec may have this name at all. */
export function isUsable(name: string): boolean {
  return (
    isIdentifier(name) && !isReserved(name) && !ALWAYS_EXPORTED.includes(name)
  );
}

/** The wish, with another name as its first choice. */
export function preferring(name: string | undefined, wish: Wish): Wish {
  return name === undefined || name === wish.choices[0]
    ? wish
    : { ...wish, choices: [name, ...wish.choices] };
}

function legal(name: string): string {
  return isIdentifier(name) ? name : identifier(name);
}

function renameWarning(
  written: string,
  firstChoice: string,
  at: Location | undefined,
  report: Report,
): Wish["onRenamed"] {
  return (name) => {
    if (!at || name === written) return;
    report({
      code: "renamed",
      at,
      message: `\`${written}\` is exported as \`${name}\`, since \`${firstChoice}\` is reserved or taken.`,
      mend: "Rename it in the spec, or with an overlay.",
    });
  };
}

export function typeWish(
  { id, name, declared, qualifier, schema }: Definition,
  report: Report,
): Wish {
  const isPascalCase = /^\p{Lu}[\p{L}\p{Nd}]*$/u.test(name);
  const first = isPascalCase ? name : legal(pascalCase(name) || "Unnamed");
  const qualified = qualifier
    ? [legal(pascalCase(`${qualifier} ${name}`))]
    : [];
  const asWritten = declared && !isTypeKeyword(name) ? [name] : [];
  const isComponent = declared && qualifier === undefined;
  return {
    rank: (isComponent ? 0 : 2) + (isPascalCase ? 0 : 1),
    key: id,
    choices: [
      first,
      ...qualified,
      ...asWritten,
      ...(isComponent ? [`${first}Model`] : []),
    ],
    onRenamed: isComponent
      ? renameWarning(name, first, schema.at, report)
      : undefined,
  };
}

export function functionWish(operation: Operation, report: Report): Wish {
  const { id, method, path, at } = operation;
  const isCamelCase = id !== undefined && /^\p{Ll}[\p{L}\p{Nd}]*$/u.test(id);
  const first = isCamelCase ? id : legal(camelCase(operationWords(operation)));
  const route = legal(camelCase(routeWords(operation)));
  const others =
    isReserved(first) || ALWAYS_EXPORTED.includes(first)
      ? [`${first}Operation`]
      : [id ?? route, `${first}${pascalCase(method.toLowerCase())}`];
  return {
    rank: isCamelCase ? 0 : id === undefined ? 4 : 1,
    key: `${path} ${method}`,
    choices: [first, ...others, route],
    onRenamed:
      id === undefined ? undefined : renameWarning(id, first, at, report),
  };
}
