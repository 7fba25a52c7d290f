import { LIMITS, tooLarge } from "./limits.js";
import { Refusal } from "./parsed.js";

const ACCEPT = "application/json, application/yaml, */*;q=0.5";
const REDIRECTS = [301, 302, 303, 307, 308];
const PARTIAL_CONTENT = 206;
/** As many as `fetch` itself follows. */
const MAX_REDIRECTS = 20;

export interface DownloadOptions {
  /** Sent to the URL's own origin only. */
  readonly headers?: Headers;
  /** Told how many bytes have come. */
  readonly onProgress?: ((bytes: number) => void) | undefined;
}

/** `fetch` would take a header such as `X-Api-Key` along to any origin, so the redirects are followed here. */
async function request(
  start: URL,
  given: Headers | undefined,
): Promise<Response> {
  const signal = AbortSignal.timeout(LIMITS.remoteSeconds * 1000);
  let [url, headers] = [start, given];
  for (let count = 0; count <= MAX_REDIRECTS; count++) {
    if (!/^https?:$/.test(url.protocol))
      throw new Error("only HTTP and HTTPS are followed");
    // `fetch` refuses these too, with a message that holds the password.
    if (url.username || url.password)
      throw new Error("a URL cannot hold a user name or a password");
    const response = await fetch(url, {
      headers: { accept: ACCEPT, ...Object.fromEntries(headers ?? []) },
      redirect: "manual",
      signal,
    });
    if (response.ok && response.status !== PARTIAL_CONTENT) return response;
    await response.body?.cancel();
    const location = response.headers.get("location");
    if (location === null || !REDIRECTS.includes(response.status)) {
      const note =
        given && !headers
          ? ` at ${url.origin}, where a redirect led without the headers`
          : "";
      throw new Error(`the server answered ${response.status}${note}`);
    }
    url = new URL(location, url);
    if (url.origin !== start.origin) headers = undefined;
  }
  throw new Error(`it redirects more than ${MAX_REDIRECTS} times`);
}

/** Also gives the URL after redirects, which the document's own references start from. */
export async function fetchBytes(
  url: string,
  { headers, onProgress }: DownloadOptions = {},
): Promise<{ bytes: Uint8Array; base: string }> {
  try {
    const response = await request(new URL(url), headers);
    if (Number(response.headers.get("content-length")) > LIMITS.fileBytes) {
      await response.body?.cancel();
      throw tooLarge();
    }
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      size += chunk.length;
      if (size > LIMITS.fileBytes) throw tooLarge();
      chunks.push(chunk);
      onProgress?.(size);
    }
    return { bytes: Buffer.concat(chunks), base: response.url };
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const { name, message, cause } = error as Error;
    const reason =
      name === "TimeoutError"
        ? `no complete answer came in ${LIMITS.remoteSeconds} seconds`
        : (cause instanceof Error && cause.message) || message;
    throw new Refusal(
      "unreadable-file",
      `The document cannot be fetched: ${reason}.`,
      "Check the URL, or save the document beside the spec and refer to that file.",
    );
  }
}
