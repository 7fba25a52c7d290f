// What value a text is, in a URL, a header or a form. Each gives `undefined` for a text that is no such value.

const NUMBER_TEXT = /^[+-]?\d+(\.\d+)?(e[+-]?\d+)?$/i;
const INTEGER_TEXT = /^[+-]?\d+$/;
/** Python and .NET write `True`. */
const BOOLEAN_TEXT = /^(true|false)$/i;

export function asNumber(text: string): number | undefined {
  return NUMBER_TEXT.test(text) ? Number(text) : undefined;
}

export function asBigInt(text: string): bigint | undefined {
  return INTEGER_TEXT.test(text) ? BigInt(text) : undefined;
}

export function asBoolean(text: string): boolean | undefined {
  return BOOLEAN_TEXT.test(text) ? text.toLowerCase() === "true" : undefined;
}
