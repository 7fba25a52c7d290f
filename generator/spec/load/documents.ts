import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import type { Report } from "../../support/diagnostics/diagnostic.js";
import type { SourcePosition } from "../../support/diagnostics/findings.js";
import { SourceText } from "../../support/diagnostics/source-text.js";
import type { Location } from "../../support/diagnostics/location.js";
import { readBytes, textOf } from "./bytes.js";
import { fetchBytes } from "./download.js";
import { jsonRefusal, parseJson } from "./json.js";
import { SpecNode, stepsOf } from "./node.js";
import { Origins } from "./origins.js";
import {
  Refusal,
  type Outline,
  type Parsed,
  type TextFault,
} from "./parsed.js";
import { parseYaml } from "./yaml.js";

export interface Document {
  readonly url: string;
  /** The URL after redirects. */
  readonly base: string;
  /** Absent where it could not be read; the last fault says why. */
  readonly root?: SpecNode;
  readonly faults: readonly TextFault[];
  readonly text?: string;
  readonly outline?: Outline;
}

interface TextLocation extends Location {
  readonly offset: number | undefined;
}

export function isLocal(url: string): boolean {
  return url.startsWith("file:");
}

/** How a document is named to the user. */
export function displayName(url: string): string {
  return isLocal(url) ? relative("", fileURLToPath(url)) || "." : url;
}

/** The content decides, as a file's ending is often wrong; but a `.json` file gets JSON's errors. */
function parse(url: string, text: string, yaml: typeof parseYaml): Parsed {
  const parsed = /^\s*[[{]/.test(text) ? parseJson(text) : undefined;
  if (parsed) return parsed;
  if (/\.json$/i.test(url) && /^\s*([[{]|\/[/*])/.test(text))
    throw jsonRefusal(text);
  return yaml(text);
}

function refused(url: string, error: unknown, text?: string): Document {
  if (!(error instanceof Refusal)) throw error;
  return { url, base: url, faults: [error], text };
}

function documentOf(
  url: string,
  base: string,
  bytes: Uint8Array,
  yaml: typeof parseYaml,
): Document {
  const text = textOf(bytes);
  try {
    const { value, outline, warnings } = parse(url, text, yaml);
    const root = new SpecNode(value, url);
    return { url, base, root, faults: warnings, text, outline };
  } catch (error) {
    return refused(url, error, text);
  }
}

/** Reads each document of a run once, and finds places in them. */
export class Documents {
  readonly origins = new Origins();
  readonly #documents = new Map<string, Document>();
  readonly #sources = new Map<string, SourceText>();
  readonly #reported = new Set<Document>();
  readonly #readFile: typeof readBytes;
  readonly #parseYaml: typeof parseYaml;

  constructor(readFile = readBytes, yaml = parseYaml) {
    this.#parseYaml = yaml;
    this.#readFile = readFile;
  }

  /** Every local file that was read or tried. */
  get files(): string[] {
    const urls = [...this.#documents.keys()];
    return urls.filter(isLocal).map((url) => fileURLToPath(url));
  }

  get(url: string): Document | undefined {
    return this.#documents.get(url);
  }

  read(url: string): Document {
    let document = this.#documents.get(url);
    if (document) return document;
    try {
      document = documentOf(
        url,
        url,
        this.#readFile(fileURLToPath(url)),
        this.#parseYaml,
      );
    } catch (error) {
      document = refused(url, error);
    }
    this.#documents.set(url, document);
    return document;
  }

  async fetch(url: string): Promise<void> {
    const document = await fetchBytes(url)
      .then(({ bytes, base }) => documentOf(url, base, bytes, this.#parseYaml))
      .catch((error: unknown) => refused(url, error));
    this.#documents.set(url, document);
  }

  /** Faults wait for this call, so that a document that nothing needs, or that an overlay mends, cannot fail a run. */
  reportFaults(document: Document, report: Report): void {
    if (this.#reported.has(document)) return;
    this.#reported.add(document);
    for (const { code, message, mend, offset, lost } of document.faults) {
      const at: TextLocation = { url: document.url, pointer: "", offset };
      const isError = lost && !this.#isOverlaid(document.root!, lost);
      report({ code, message, mend, at, isError });
    }
  }

  /** Whether an overlay has removed a member, written in it, or put another beside it. */
  #isOverlaid(root: SpecNode, path: readonly string[]): boolean {
    const node = path.reduce((at, key) => at.get(key), root);
    const isAdded = (member: SpecNode): boolean =>
      this.origins.of(member).url !== root.url;
    return (
      !node.exists ||
      this.origins.wrote(node) ||
      node.parent!.members().some(isAdded)
    );
  }

  /** The place in the text that the author wrote. For a missing member, it is that of its holder. */
  locate(at: Location): SourcePosition {
    if ("offset" in at) return this.#place(at.url, (at as TextLocation).offset);
    const root = this.#documents.get(at.url)?.root;
    const { url, pointer } = root ? this.origins.of(root.at(at.pointer)) : at;
    let outline = this.#documents.get(url)?.outline;
    for (const step of stepsOf(pointer)) {
      const member = outline?.members?.get(step);
      if (!member) break;
      outline = member;
    }
    return { ...this.#place(url, outline?.offset), pointer };
  }

  #place(url: string, offset: number | undefined): SourcePosition {
    const file = displayName(url);
    const text = this.#documents.get(url)?.text;
    if (text === undefined || offset === undefined) return { file };
    if (!this.#sources.has(url)) this.#sources.set(url, new SourceText(text));
    return { file, ...this.#sources.get(url)!.positionOf(offset) };
  }
}
