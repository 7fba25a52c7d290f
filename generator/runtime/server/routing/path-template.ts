import { normalizeSegment } from "../parameters/percent-encoding.js";
import { parseTemplate, type Template } from "../../wire/templates.js";

/** A part of a path, with its texts as `matchTemplate` needs them. */
export function pathTemplate(source: string): Template {
  const { texts, names } = parseTemplate(source);
  return { texts: texts.map(normalizeSegment), names };
}

/** As `matchTemplate`, but a client may encode the template's own delimiters, as the colon of `{id}:run`. */
export function matchEncodedTemplate(
  { texts, names }: Template,
  text: string,
): string[] | undefined {
  const exact = matchTemplate({ texts, names }, text);
  if (exact || !text.includes("%")) return exact;
  const encoded = texts.map((one) =>
    one.replace(/[$&+,:;=@]/g, encodeURIComponent),
  );
  return matchTemplate(
    { texts: encoded, names },
    text.replace(/%[\da-f]{2}/gi, (escape) => escape.toUpperCase()),
  );
}

/**
 * The value of each variable, where the text fits the template. No value is empty, and the earlier ones take as
 * much as they can. A regular expression would do the same, but a long URL could make it backtrack for seconds.
 */
export function matchTemplate(
  { texts, names }: Template,
  text: string,
): string[] | undefined {
  const prefix = texts[0]!;
  const suffix = texts.at(-1)!;
  if (!text.startsWith(prefix) || !text.endsWith(suffix)) return undefined;
  const values: string[] = [];
  let end = text.length - suffix.length;
  for (let index = names.length - 1; index > 0; index--) {
    const separator = texts[index]!;
    const start = text.lastIndexOf(separator, end - separator.length - 1);
    if (start <= prefix.length) return undefined;
    values.unshift(text.slice(start + separator.length, end));
    end = start;
  }
  if (end <= prefix.length) return undefined;
  return [text.slice(prefix.length, end), ...values];
}
