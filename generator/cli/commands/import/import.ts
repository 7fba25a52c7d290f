import { CODES } from "../../../support/diagnostics/codes.js";
import type { Diagnostic } from "../../../support/diagnostics/diagnostic.js";
import { SpecError } from "../../../support/diagnostics/spec-error.js";
import { readBytes, textOf } from "../../../spec/load/bytes.js";
import { MEBIBYTE } from "../../../spec/load/limits.js";
import { Refusal } from "../../../spec/load/parsed.js";
import { byText } from "../../../support/words.js";
import { checkFragment } from "./check.js";
import { readEndpoints } from "./endpoints.js";
import {
  visitObjects,
  listOf,
  fieldsOf,
  type Fields,
  type Fragment,
} from "./fragment.js";
import { mergeFragments } from "./merge/index.js";
import { Page } from "./page.js";

/** A Markdown tree takes many times the memory of its text. */
const PAGE_BYTES = 8 * MEBIBYTE;

export interface Imported {
  /** Absent where no page holds an endpoint. */
  readonly document: Fields | undefined;
  readonly operations: number;
  /** The hosts that the pages send requests and credentials to. */
  readonly hosts: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
}

function readPageText(file: string): string {
  try {
    const bytes = readBytes(file);
    if (bytes.length <= PAGE_BYTES) return textOf(bytes);
    throw new Refusal(
      "limit-exceeded",
      `The page is larger than the limit of ${PAGE_BYTES / MEBIBYTE} MiB.`,
      "Split it before a title, and name each part.",
    );
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { code, message, mend } = error;
    throw new SpecError([
      { severity: CODES[code].severity, code, message, mend, file },
    ]);
  }
}

function hostsOf(fragments: readonly Fragment[]): string[] {
  const urls: unknown[] = fragments.map(({ url }) => url);
  for (const { document } of fragments) {
    visitObjects(document, (object) => {
      const { authorizationUrl, tokenUrl, refreshUrl, openIdConnectUrl } =
        object;
      urls.push(authorizationUrl, tokenUrl, refreshUrl, openIdConnectUrl);
      urls.push(
        ...listOf(object.servers).map((server) => fieldsOf(server).url),
      );
    });
  }
  // A server's URL may be a template, which `URL` refuses.
  const hosts = urls.flatMap(
    (url) =>
      /^(?:[^/]+:)?\/\/(?:[^/]*@)?([^/?#]+)/.exec(String(url))?.[1] ?? [],
  );
  return [...new Set(hosts)].sort(byText);
}

/** Reads Markdown pages into one OpenAPI document. `title` is its title where the pages have none. */
export async function importPages(
  files: readonly string[],
  title: string,
  onPage: (file: string, index: number) => void = () => {},
): Promise<Imported> {
  // A file that cannot be read ends the run before the slow part.
  const texts = files.map(readPageText);
  const pages: Page[] = [];
  const fragments: Fragment[] = [];
  for (const [index, file] of files.entries()) {
    onPage(file, index);
    const page = new Page(file, texts[index]!);
    pages.push(page);
    for (const fragment of readEndpoints(page)) {
      onPage(file, index);
      if (await checkFragment(fragment)) fragments.push(fragment);
    }
  }
  const merged =
    fragments.length > 0 ? mergeFragments(fragments, title) : undefined;
  return {
    document: merged?.document,
    operations: merged?.routes.length ?? 0,
    hosts: hostsOf(fragments),
    diagnostics: pages.flatMap(({ diagnostics }) =>
      diagnostics.sort((a, b) => a.line! - b.line!),
    ),
  };
}
