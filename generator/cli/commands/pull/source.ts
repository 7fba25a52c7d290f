import { ConfigError } from "../../../project/config/config-error.js";
import { quoted } from "../../../support/diagnostics/printable.js";
import type { Source } from "../../../project/option-values.js";
import { textOf } from "../../../spec/load/bytes.js";
import { fetchBytes } from "../../../spec/load/download.js";
import { Refusal } from "../../../spec/load/parsed.js";
import { OutputError } from "../../../project/write/output-error.js";

/** A URL as messages give it. Its query may hold a token. */
export function shownUrl(url: string): string {
  const { origin, pathname } = new URL(url);
  return origin + pathname;
}

/** No message holds a value, since it may be a secret. */
function headersOf({ url, headers }: Source): Headers {
  const checked = new Headers();
  for (const [name, value] of Object.entries(headers ?? {})) {
    const header = `The header ${quoted(name)} for ${shownUrl(url)}`;
    // A template such as `Bearer ${process.env.TOKEN}` ends in "undefined" where the variable is not set.
    if (!value?.trim() || /(^| )undefined$/.test(value)) {
      throw new ConfigError(
        `${header} has no value. Set the environment variable that the config reads for it.`,
      );
    }
    try {
      checked.set(name, value);
    } catch {
      throw new ConfigError(
        `${header} has a character that HTTP does not allow, in its name or its value.`,
      );
    }
  }
  return checked;
}

/** The text at a source. It may still be no spec. */
export async function downloadText(
  source: Source,
  onProgress?: (bytes: number) => void,
): Promise<string> {
  const options = {
    onProgress,
    ...(source.headers && { headers: headersOf(source) }),
  };
  let text: string;
  try {
    text = textOf((await fetchBytes(source.url, options)).bytes);
  } catch (cause) {
    if (!(cause instanceof Refusal)) throw cause;
    throw new OutputError(`${shownUrl(source.url)}: ${cause.message}`, {
      cause,
    });
  }
  // The parser would speak of indentation.
  if (/^\s*<(!doctype|html)/i.test(text)) {
    throw new OutputError(
      `${shownUrl(source.url)} gives HTML, such as a sign-in page or the API's documentation. Use the URL of the spec itself.`,
    );
  }
  return text;
}
