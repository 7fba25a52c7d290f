// Pages that hold OpenAPI in a code fence.
import type { Code, RootContent } from "mdast";
import { quoted } from "../../../../support/diagnostics/printable.js";
import { isRecord } from "../../../../support/json.js";
import { jsonRefusal, parseJson } from "../../../../spec/load/json.js";
import { SpecNode } from "../../../../spec/load/node.js";
import {
  Refusal,
  type Outline,
  type Parsed,
} from "../../../../spec/load/parsed.js";
import { parseYaml } from "../../../../spec/load/yaml.js";
import {
  localSteps,
  visitObjects,
  type Fields,
  type Fragment,
} from "../fragment.js";
import { startOf, type Page } from "../page.js";
import type { RequestLine } from "../request-line.js";
import { declareCredentials } from "./credentials.js";
import { mendFernFence } from "./fern.js";
import { fromDigest, isDigest, leadOf } from "./mintlify-digest.js";

export function isOpenApiFence(block: RootContent): block is Code {
  if (block.type !== "code") return false;
  const { lang, value } = block;
  if (lang && !/^(ya?ml|json|openapi)$/i.test(lang)) return false;
  const inJson = /^\s*\{[^]*"(openapi|swagger)"\s*:\s*"[23]\./;
  const inYaml = /^(openapi|swagger): *["']?[23]\./m;
  const digest = /^paths:\n +path: /;
  return [inJson, inYaml, digest].some((form) => form.test(value));
}

function parse(text: string): Parsed {
  if (!/^\s*\{/.test(text)) return parseYaml(text);
  const parsed = parseJson(text);
  if (!parsed) throw jsonRefusal(text);
  return parsed;
}

function markAll(
  page: Page,
  value: unknown,
  outline: Outline,
  start: number,
): void {
  if (typeof value !== "object" || value === null) return;
  page.mark(value, start + outline.offset);
  for (const [key, member] of outline.members ?? []) {
    markAll(page, (value as Fields)[key], member, start);
  }
}

/** A site cuts its spec down for each page, and may cut what is still referred to. */
function dropBrokenReferences({ page, document, offset }: Fragment): void {
  const root = new SpecNode(document, "");
  const dropped = new Set<unknown>();
  visitObjects(document, (object) => {
    if (Array.isArray(object.parameters))
      object.parameters = object.parameters.filter((one) => !dropped.has(one));
    const { $ref } = object;
    if (typeof $ref !== "string" || /^#[^/]/.test($ref)) return;
    if (localSteps($ref)?.reduce((node, key) => node.get(key), root).exists)
      return;
    delete object.$ref;
    dropped.add(object);
    page.warn(
      page.offsetOf(object) ?? offset,
      "incomplete-page",
      `The page does not hold ${quoted($ref)}, so the reference is left out.`,
      "Write what it stands for into the spec if you know it.",
    );
  });
}

/** `line` is the request line above the fence, which only Fern writes. `blocks` are those around it. */
export function readFence(
  page: Page,
  fence: Code,
  line: RequestLine | undefined,
  blocks: readonly RootContent[],
): Fragment | undefined {
  const offset = startOf(fence);
  const start = page.text.indexOf("\n", offset) + 1;
  let parsed: Parsed;
  try {
    parsed = parse(fence.value);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const message = `The code fence is left out. ${error.message}`;
    page.warn(start + (error.offset ?? 0), "unread-text", message, error.mend);
    return undefined;
  }
  for (const { code, message, mend, offset = 0 } of parsed.warnings) {
    page.warn(start + offset, code, message, mend);
  }
  const { value } = parsed;
  markAll(page, value, parsed.outline, start);
  if (!isRecord(value) || "swagger" in value) {
    page.warn(
      fence,
      "unread-text",
      "Only OpenAPI 3 can be imported, so the code fence is left out.",
      "Save it as a file of its own: `generate` reads Swagger 2.0.",
    );
    return undefined;
  }
  const document = isDigest(value)
    ? fromDigest(value, leadOf(page, blocks.slice(0, blocks.indexOf(fence))))
    : value;
  const url = line?.url;
  if (line) mendFernFence(document, url);
  declareCredentials(document);
  const fragment: Fragment = { page, form: "fence", offset, document, url };
  dropBrokenReferences(fragment);
  return fragment;
}
