import { existsSync, readFileSync } from "node:fs";
import type { Diagnostic } from "../../../support/diagnostics/diagnostic.js";
import { SpecError } from "../../../support/diagnostics/spec-error.js";
import type { Source } from "../../../project/option-values.js";
import type { Settings } from "../../../project/options.js";
import { loadOutputs } from "../../../outputs/index.js";
import { readApi, type Reading } from "../../../project/read.js";
import { readBytes } from "../../../spec/load/bytes.js";
import { MEBIBYTE } from "../../../spec/load/limits.js";
import { shown } from "../../../support/paths.js";
import { OutputError } from "../../../project/write/output-error.js";
import { replaceFile } from "../replace-file.js";
import { diffApis } from "../diff/apis.js";
import type { Change } from "../diff/change.js";
import { comparisonOf, type Comparison } from "../diff/comparison.js";
import { downloadText, shownUrl } from "./source.js";

export interface Pulled {
  readonly status: "created" | "updated" | "unchanged";
  /** One for each API whose old and new spec are both free of errors. */
  readonly diffs: readonly Comparison[];
  /** The changes of the spec itself that its overlays keep from callers. */
  readonly hidden: readonly Change[];
  /** The errors of a spec that `force` let through, and the actions of overlays that select nothing in it. */
  readonly diagnostics: readonly Diagnostic[];
  /** The other files that the spec refers to. They are not fetched, since a download must not choose what is overwritten. */
  readonly unfetched: readonly string[];
}

interface PullOptions {
  /** Also writes a spec that has errors, so that an overlay can be written for it. */
  readonly force?: boolean | undefined;
  readonly onProgress?: (text: string) => void;
}

/** The errors that, in the download itself, show that it is no spec. */
const NO_SPEC = ["not-openapi", "invalid-syntax", "limit-exceeded"];

/** A spec has at least one of these. The first lines of a YAML file would pass for one without them. */
const CONTENTS = ["paths", "webhooks", "components", "definitions"];

/** Reads an API as it is, or as it would be with another text in its `input`. */
async function read(api: Settings, text?: string): Promise<Reading> {
  return readApi(api, {
    outputs: await loadOutputs(api),
    readFile: (path) =>
      path === api.input && text !== undefined
        ? Buffer.from(text)
        : readBytes(path),
  });
}

/** Most specs refer to no other file, and need not be read to know it. */
async function otherFilesOf(api: Settings, text: string): Promise<string[]> {
  if (!/\$ref["']?:\s*["']?[\w./]/.test(text)) return [];
  const { files } = await read({ ...api, overlays: [] }, text);
  return files.filter((file) => file !== api.input);
}

/** An action without a filter overwrites whatever the spec says, so the bare specs are compared too. */
async function hiddenChanges(
  api: Settings,
  text: string,
  visible: readonly Change[],
): Promise<Change[]> {
  if (api.overlays.length === 0) return [];
  const bare = { ...api, overlays: [] };
  const [before, after] = [
    (await read(bare)).plan,
    (await read(bare, text)).plan,
  ];
  const placeOf = ({ kind, name, field }: Change): string =>
    JSON.stringify([kind, name, field]);
  const places = new Set(visible.map(placeOf));
  return before && after
    ? diffApis(before, after).filter((change) => !places.has(placeOf(change)))
    : [];
}

/**
 * Fetches a source into the `input` that some APIs share. It throws, and leaves the file as it was, where
 * the download fails or cannot be generated from.
 */
export async function pullSpec(
  source: Source,
  apis: readonly [Settings, ...Settings[]],
  { force, onProgress }: PullOptions = {},
): Promise<Pulled> {
  const [{ input }] = apis;
  const [url, spec] = [shownUrl(source.url), shown(input)];
  const text = await downloadText(source, (bytes) =>
    onProgress?.(`Fetching ${url}: ${(bytes / MEBIBYTE).toFixed(1)} MiB`),
  );
  const exists = existsSync(input);
  // git may have given the file Windows' line ends.
  if (
    exists &&
    readFileSync(input, "utf8").replaceAll("\r\n", "\n") === text &&
    text.trim() !== ""
  ) {
    return {
      status: "unchanged",
      diffs: [],
      hidden: [],
      diagnostics: [],
      unfetched: await otherFilesOf(apis[0], text),
    };
  }

  const diffs: Comparison[] = [];
  const hidden: Change[] = [];
  const notable: Diagnostic[] = [];
  for (const api of apis) {
    onProgress?.(`Reading ${url}`);
    const { plan, diagnostics } = await read(api, text);
    const found = diagnostics.filter(({ severity }) => severity === "error");
    const isNoSpec = found.some(
      ({ file, code }) => file === spec && NO_SPEC.includes(code),
    );
    if (!plan && (isNoSpec || !force)) {
      throw new SpecError(
        found.map((one) => (one.file === spec ? { ...one, file: url } : one)),
      );
    }
    if (plan && !CONTENTS.some((key) => plan.spec.root.get(key).exists))
      throw new OutputError(
        `${url} has no paths, and may have been cut short.`,
      );
    notable.push(
      ...diagnostics.filter(({ code }) => code === "unmatched-action"),
      ...found,
    );
    if (!plan || !exists) continue;
    onProgress?.(`Comparing ${spec}`);
    const before = (await read(api)).plan;
    if (!before) continue;
    const comparison = comparisonOf(api, before, plan);
    diffs.push(comparison);
    hidden.push(...(await hiddenChanges(api, text, comparison.changes)));
  }
  replaceFile(input, text);
  return {
    status: exists ? "updated" : "created",
    diffs,
    hidden,
    diagnostics: notable,
    unfetched: await otherFilesOf(apis[0], text),
  };
}
