const VERSION_KEY = /\b(openapi|swagger)["']?\s*:/;
const FILE_REFERENCE = /\$ref["']?\s*:\s*["']?(?:\.\/)?([^\s"'#,}]+)/g;

/** The specs among the files of a folder. A file is left out if it has no version field and another file refers to it. */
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
  const versioned = new Set<string>();
  for (const name of documents) {
    const text = textOf(name, read);
    if (VERSION_KEY.test(text)) versioned.add(name);
    for (const [, target] of text.matchAll(FILE_REFERENCE)) {
      if (target !== name) referred.add(target);
    }
  }
  // A file that is neither a spec nor referred to stays in the list, so that reading it reports the fault.
  return documents
    .filter((name) => versioned.has(name) || !referred.has(encodeURI(name)))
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
