const IDENTIFIER = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u;

/** Words that cannot name a function in a module. */
const RESERVED = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval export
  extends false finally for function if implements import in instanceof interface let new null package private
  protected public return static super switch this throw true try typeof undefined var void while with yield
  globalThis then`.split(/\s+/),
);

export function isIdentifier(text: string): boolean {
  return IDENTIFIER.test(text);
}

/** Whether HTTP allows this as the name of a header, a method or a scheme. */
export function isHttpToken(text: string): boolean {
  return /^[\w!#$%&'*+.^`|~-]+$/.test(text);
}

/** `then` counts: a module that exports it is taken for a promise by `import()`. */
export function isReserved(name: string): boolean {
  return RESERVED.has(name);
}

/** Splits at punctuation and at changes of case: `MCPTool_id` has `MCP`, `Tool` and `id`. */
export function wordsOf(text: string): string[] {
  return text
    .replace(/(\p{Ll}|\p{Nd})(\p{Lu})/gu, "$1 $2")
    .replace(/(\p{Lu})(\p{Lu}\p{Ll})/gu, "$1 $2")
    .split(/[\P{ID_Continue}_\u200c\u200d]+/u)
    .filter((word) => word !== "");
}

/** Respells `VPCs` as `Vpcs` and `IPv6` as `Ipv6`, which `wordsOf` keeps whole. The `As` of `URLAsText` is a word, and no plural. */
export function withWholePlurals(text: string): string {
  return text.replace(
    /(?<!\p{Lu})\p{Lu}{2,}(?:(?!(?<=A)s\p{Lu})s(?!\p{Ll})|v\d)/gu,
    (word) => capitalised(word.toLowerCase()),
  );
}

export function capitalised(word: string): string {
  const [first = ""] = word;
  return first.toUpperCase() + word.slice(first.length);
}

/** Keeps acronyms. The result may be empty or begin with a digit; see `identifier`. */
export function pascalCase(text: string): string {
  return wordsOf(text).map(capitalised).join("");
}

/** `Production EU` gives `productionEu`. The result may be empty or begin with a digit; see `identifier`. */
export function camelCase(text: string): string {
  return wordsOf(text)
    .map((word) => word.toLowerCase())
    .map((word, index) => (index === 0 ? word : capitalised(word)))
    .join("");
}

/** A file name that means the same on every system. May be empty. */
export function kebabCase(text: string): string {
  return wordsOf(text.normalize("NFKD").replace(/\p{M}/gu, ""))
    .map((word) => word.toLowerCase().replace(/[^a-z0-9]/g, ""))
    .filter((word) => word !== "")
    .join("-")
    .slice(0, 80);
}

/** Makes the result of `pascalCase` or `camelCase` legal. */
export function identifier(name: string): string {
  if (!isIdentifier(name)) return `_${name}`;
  return isReserved(name) ? `${name}_` : name;
}

/** Orders text by code unit, which no locale changes. */
export function byText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
