/** `String.fromCharCode` takes only so many arguments. */
const CHUNK_SIZE = 8192;

const DATA_URL = /^data:([^;,]*)([^,]*);base64,/i;
const FILE_NAME = /;name=([^;]+)/i;

export function toBase64(bytes: Uint8Array): string {
  let text = "";
  for (let start = 0; start < bytes.length; start += CHUNK_SIZE) {
    text += String.fromCharCode(...bytes.subarray(start, start + CHUNK_SIZE));
  }
  return btoa(text);
}

/** The file that base64 or a `data:` URL holds; `undefined` for any other text. No URL is ever fetched. */
export function fileOf(text: string): Blob | undefined {
  const [head = "", type = "", parameters = ""] = DATA_URL.exec(text) ?? [];
  const name = FILE_NAME.exec(parameters)?.[1];
  try {
    const bytes = Uint8Array.from(atob(text.slice(head.length)), (character) =>
      character.charCodeAt(0),
    );
    return name === undefined
      ? new Blob([bytes], { type })
      : new File([bytes], decodeURIComponent(name), { type });
  } catch {
    return undefined;
  }
}
