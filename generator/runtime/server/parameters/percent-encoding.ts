export type Decode = (sent: string) => string;

const ESCAPES = /(?:%[\da-f]{2})+/gi;

function decodeRun(escapes: string): string {
  try {
    return decodeURIComponent(escapes);
  } catch {
    return escapes;
  }
}

/** A stray `%`, and escapes that are not UTF-8, stay as they were sent. */
export const percentDecode: Decode = (sent) =>
  sent.includes("%") ? sent.replace(ESCAPES, decodeRun) : sent;

function withSpaces(sent: string): string {
  return sent.includes("+") ? sent.replaceAll("+", " ") : sent;
}

/** For a query or a form, where `+` is a space. */
export const formDecode: Decode = (sent) => percentDecode(withSpaces(sent));

/** Throws a `URIError` at escapes that are not UTF-8. A stray `%` stays, as the URL standard says of forms. */
export const strictFormDecode: Decode = (sent) =>
  sent.includes("%")
    ? withSpaces(sent).replace(ESCAPES, decodeURIComponent)
    : withSpaces(sent);

export const verbatim: Decode = (sent) => sent;

/** One spelling for a path segment. An encoded delimiter, such as `%2C`, still differs from a plain one. */
export function normalizeSegment(segment: string): string {
  if (!segment.includes("%")) return segment;
  try {
    // `%25` must outlive this step, or a value would be decoded twice.
    return decodeURI(segment.replaceAll("%25", "%2525"));
  } catch {
    return segment;
  }
}
