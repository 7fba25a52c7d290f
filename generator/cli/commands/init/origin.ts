// Where the spec comes from: a file, or a URL.
import { parse, resolve } from "node:path";
import { SpecError } from "../../../support/diagnostics/spec-error.js";
import type { Settings } from "../../../project/options.js";
import type { Plan } from "../../../plan/plan.js";
import { readApi } from "../../../project/read.js";
import { readBytes } from "../../../spec/load/bytes.js";
import { MEBIBYTE } from "../../../spec/load/limits.js";
import { UsageError } from "../../terminal/usage-error.js";
import { shown } from "../../../support/paths.js";
import { kebabCase, withWholePlurals } from "../../../support/words.js";
import { variableOf } from "../flags.js";
import { downloadText, shownUrl } from "../pull/source.js";

export interface Download {
  readonly url: string;
  /** The environment variable that holds each header's value. */
  readonly variables: Readonly<Record<string, string>>;
  readonly text: string;
}

/** Words in the name of a spec that do not tell it from another. */
const GENERIC =
  /^(?:open|openapi|swagger|oas|api|rest|docs?|documentation|reference|spec|specification|schema|index|bundled?|v?\d+)$/;

const MOST_WORDS = 3;

export function isUrl(spec: string): boolean {
  return /^[a-z][a-z\d+.-]+:\/\//i.test(spec);
}

export async function download(
  url: string,
  headerFlags: readonly string[],
  onProgress: (text: string) => void,
): Promise<Download> {
  if (!/^https?:/i.test(url) || !URL.canParse(url))
    throw new UsageError("The spec must be a file, or an HTTP or HTTPS URL.");
  const pairs = headerFlags.map((flag) => variableOf(flag));
  const values = pairs.map(([header, name]) => [header, process.env[name]]);
  const headers = values.length > 0 ? Object.fromEntries(values) : undefined;
  const text = await downloadText({ url, headers }, (bytes) =>
    onProgress(
      `Fetching ${shownUrl(url)}: ${(bytes / MEBIBYTE).toFixed(1)} MiB`,
    ),
  );
  return { url, variables: Object.fromEntries(pairs), text };
}

export function extensionOf({ text }: Download): string {
  return text.trimStart().startsWith("{") ? ".json" : ".yaml";
}

/** Reads the spec before anything is written, and throws its errors. A download stands in for `input`. */
export async function readSpec(
  settings: Settings,
  downloaded: Download | undefined,
): Promise<Plan> {
  const { plan, diagnostics } = await readApi(settings, {
    readFile: (path) =>
      downloaded && path === settings.input
        ? Buffer.from(downloaded.text)
        : readBytes(path),
  });
  if (plan) return plan;
  throw new SpecError(
    diagnostics
      .filter(({ severity }) => severity === "error")
      .map((error) =>
        downloaded && error.file === shown(settings.input)
          ? { ...error, file: shownUrl(downloaded.url) }
          : error,
      ),
  );
}

/** A name for the API's files: that of its spec, or its title where the spec is called `openapi` or the like. */
export function nameOf(spec: string, title: string): string {
  const path = isUrl(spec) ? new URL(spec).pathname : resolve(spec);
  const names = [parse(path).name, title].map((text) =>
    kebabCase(withWholePlurals(text))
      .split("-")
      .filter((word) => !GENERIC.test(word))
      .slice(0, MOST_WORDS)
      .join("-"),
  );
  return names.find(Boolean) ?? "api";
}
