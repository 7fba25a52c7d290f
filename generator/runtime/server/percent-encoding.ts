export type Decode = (sent: string) => string;

function decodeRun(escapes: string): string {
  try {
    return decodeURIComponent(escapes);
  } catch {
    return escapes;
  }
}

/** A stray `%`, and escapes that are not UTF-8, stay as they were sent. */
export const percentDecode: Decode = (sent) =>
  sent.includes("%") ? sent.replace(/(?:%[\da-f]{2})+/gi, decodeRun) : sent;

/** For a query or a form, where `+` is a space. */
export const formDecode: Decode = (sent) =>
  percentDecode(sent.includes("+") ? sent.replaceAll("+", " ") : sent);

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
