/** Whether decoding has put U+FFFD for bytes that are no text. A text may also hold that character itself. */
export function isGarbled(
  text: string,
  bytes: Uint8Array,
  charset?: string,
): boolean {
  if (!text.includes("\uFFFD")) return false;
  try {
    new TextDecoder(charset, { fatal: true }).decode(bytes);
    return false;
  } catch {
    return true;
  }
}
