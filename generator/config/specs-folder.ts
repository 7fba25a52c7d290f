const VERSION_KEY = /\b(openapi|swagger)["']?\s*:/;
const NEIGHBOUR = /\$ref["']?\s*:\s*["']?(?:\.\/)?([^\s"'#,}]+)/g;

/** The specs among the files of a folder. A file that is only a part of a neighbour is not one. */
export function specsAmong(
  names: readonly string[],
  read: (name: string) => Uint8Array,
): string[] {
  // Editors and macOS leave hidden files beside a spec.
  const documents = names.filter((name) =>
    /^[^.].*\.(ya?ml|json)$/i.test(name),
  );
  if (documents.length < 2) return documents;

  const referred = new Set<string | undefined>();
  const whole = new Set<string>();
  for (const name of documents) {
    const text = textOf(name, read);
    if (VERSION_KEY.test(text)) whole.add(name);
    for (const [, target] of text.matchAll(NEIGHBOUR)) {
      if (target !== name) referred.add(target);
    }
  }
  // Any other file that is not OpenAPI stays, to be reported.
  return documents
    .filter((name) => whole.has(name) || !referred.has(encodeURI(name)))
    .sort();
}

function textOf(name: string, read: (name: string) => Uint8Array): string {
  try {
    return new TextDecoder().decode(read(name));
  } catch {
    // Reading it as a spec reports the cause.
    return "";
  }
}
