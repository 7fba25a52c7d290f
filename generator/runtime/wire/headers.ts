/** A copy of headers, with the value that `change` gives each. Where it gives `undefined`, the header is left out. */
export function copyHeaders(
  headers: Headers,
  change: (value: string, name: string) => string | undefined,
): Headers {
  const copy = new Headers();
  headers.forEach((value, name) => {
    const changed = change(value, name);
    if (changed !== undefined) copy.append(name, changed);
  });
  return copy;
}

/** A `Content-Type` in lower case and without its parameters. */
export function essenceOf(contentType: string): string {
  return contentType.split(";")[0]!.trim().toLowerCase();
}

/** The time that an HTTP date names, or `NaN`. The asctime form ends in its year and names no zone, but is GMT too. */
export function httpDate(text: string): number {
  return Date.parse(/:\d\d \d{4}$/.test(text) ? `${text} GMT` : text);
}
