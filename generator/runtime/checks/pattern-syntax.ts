// Takes a valid regular expression apart.

export type PatternPart =
  /** A letter, an escape, a class or a dot. */
  | { readonly kind: "character"; readonly source: string }
  /** `^`, `$`, `\b` or `\B`. */
  | { readonly kind: "edge"; readonly source: string }
  /** A back-reference, a group with flags, or an escape whose meaning depends on the groups. */
  | { readonly kind: "opaque" }
  | {
      readonly kind: "choice";
      readonly options: readonly (readonly PatternPart[])[];
    }
  | {
      readonly kind: "repeat";
      readonly body: PatternPart;
      readonly min: number;
      readonly max: number;
    }
  | {
      readonly kind: "lookaround";
      readonly body: PatternPart;
      readonly isAhead: boolean;
      readonly isNegated: boolean;
    };

export const PATTERN_QUANTIFIER = /^(?:[*+?]|\{(\d+)(,\d*)?\})\??$/;

export function patternTokens({ source, flags, unicode }: RegExp): string[] {
  const forms = [
    /\[(?:\\.|[^\]\\])*\]/,
    /\((?:\?(?:<?[=!]|<[^>]*>|[a-z-]*:))?/,
    /(?:[*+?]|\{\d+(?:,\d*)?\})\??/,
    ...(unicode
      ? [/\\[pPu]\{[^}]*\}/, /\\u[dD][89abAB]..\\u[dD][c-fC-F]../]
      : []),
    /\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|c[a-zA-Z]|k<[^>]+>|\d+|.)/,
    /./,
  ];
  const token = new RegExp(
    forms.map((form) => form.source).join("|"),
    `gs${flags}`,
  );
  return source.match(token) ?? [];
}

export function boundsOfQuantifier([token, min, rest]: RegExpExecArray): {
  min: number;
  max: number;
} {
  if (min === undefined)
    return {
      min: token[0] === "+" ? 1 : 0,
      max: token[0] === "?" ? 1 : Infinity,
    };
  const max = rest === "," ? Infinity : Number(rest?.slice(1) ?? min);
  return { min: Number(min), max };
}

/** The pattern has no flag but `u`. */
export function parsePattern(pattern: RegExp): PatternPart {
  const tokens = patternTokens(pattern).reverse();

  function partOf(source: string): PatternPart {
    if (/^(?:[$^]|\\[bB])$/.test(source)) return { kind: "edge", source };
    if (/^\\(?:[1-9k]|0\d|c$)/.test(source)) return { kind: "opaque" };
    if (source[0] !== "(") return { kind: "character", source };
    const body = choice();
    if (/[a-z-]:$/.test(source)) return { kind: "opaque" };
    if (!/[=!]$/.test(source)) return body;
    return {
      kind: "lookaround",
      body,
      isAhead: !source.includes("<"),
      isNegated: source.endsWith("!"),
    };
  }

  function choice(): PatternPart {
    const options: PatternPart[][] = [[]];
    for (let token; (token = tokens.pop()) !== undefined && token !== ")";) {
      const parts = options[options.length - 1]!;
      const quantifier = parts.length > 0 && PATTERN_QUANTIFIER.exec(token);
      if (token === "|") options.push([]);
      else if (!quantifier) parts.push(partOf(token));
      else
        parts.push({
          kind: "repeat",
          body: parts.pop()!,
          ...boundsOfQuantifier(quantifier),
        });
    }
    return { kind: "choice", options };
  }

  return choice();
}
