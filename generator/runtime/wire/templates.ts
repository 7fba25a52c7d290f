// Paths and the URLs of servers, which hold `{variables}`.

const TEMPLATE_VARIABLE = /\{([^{}]+)\}/g;

/** `{name}.json` has the names `["name"]` between the texts `["", ".json"]`. */
export interface Template {
  readonly texts: readonly string[];
  readonly names: readonly string[];
}

export function parseTemplate(source: string): Template {
  const pieces = source.split(TEMPLATE_VARIABLE);
  return {
    texts: pieces.filter((_, index) => index % 2 === 0),
    names: pieces.filter((_, index) => index % 2 === 1),
  };
}

export function fillTemplate(
  source: string,
  textOf: (name: string) => string,
): string {
  return source.replace(TEMPLATE_VARIABLE, (_, name: string) => textOf(name));
}
