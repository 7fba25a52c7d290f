import { pathToFileURL } from "node:url";
import type { Report } from "../../support/diagnostics/diagnostic.js";
import { quoted } from "../../support/diagnostics/printable.js";
import { isRecord } from "../../support/json.js";
import type { ReadSettings } from "../../project/options.js";
import type { Document, Documents } from "./documents.js";
import { LinkedSpec } from "./linked-spec.js";
import type { SpecNode } from "./node.js";
import type { Version } from "./spec.js";

const VERSIONS: readonly Version[] = ["2.0", "3.0", "3.1", "3.2"];
const SUPPORTED = "OpenAPI 3.0, 3.1 and 3.2 and Swagger 2.0 are read.";

function whyNotOpenApi(root: SpecNode): string {
  if (root.value === null) return "it is empty";
  if (/^\s*</.test(root.text ?? "")) return "it looks like HTML or XML";
  if (!isRecord(root.value)) return "it is not a mapping of fields";
  if (root.get("overlay").exists) return "it is an overlay";
  if (root.get("asyncapi").exists) return "it is AsyncAPI";
  return "it has no `openapi` or `swagger` field";
}

function versionOf(root: SpecNode, report: Report): Version | undefined {
  const field = [root.get("openapi"), root.get("swagger")].find(
    ({ exists }) => exists,
  );
  // In JSON, an unquoted 3.0 is the number 3.
  const [, major, minor = "0"] =
    /^\s*v?(\d+)(?:\.(\d+))?/.exec(field?.text ?? "") ?? [];
  const version = VERSIONS.find((known) => known === `${major}.${minor}`);
  if (version) return version;
  report({
    code: "not-openapi",
    at: field ?? root,
    message: field
      ? `The version ${quoted(field.text ?? "")} is not supported.`
      : `This is not an OpenAPI document: ${whyNotOpenApi(root)}.`,
    mend: `${SUPPORTED} A spec begins with a line such as \`openapi: 3.1.0\`.`,
  });
  return undefined;
}

/** Reads a spec, applies its overlays and reads what it refers to. Gives nothing where there is no spec to go on with. */
export async function loadSpec(
  settings: Pick<ReadSettings, "input" | "overlays" | "remoteRefs">,
  documents: Documents,
  report: Report,
): Promise<LinkedSpec | undefined> {
  const read = (path: string): Document =>
    documents.read(pathToFileURL(path).href);
  const document = read(settings.input);
  const overlays = settings.overlays.map(read);
  for (const overlay of overlays) documents.reportFaults(overlay, report);
  const { root } = document;
  const isReadable = root && overlays.every((overlay) => overlay.root);
  for (const overlay of isReadable ? overlays : []) {
    const { applyOverlay } = await import("./overlay.js");
    const { remoteRefs } = settings;
    await applyOverlay(
      overlay.root!,
      { document, documents, remoteRefs },
      report,
    );
  }
  documents.reportFaults(document, report);
  if (!isReadable) return undefined;
  const version = versionOf(root, report);
  if (!version) return undefined;
  const spec = new LinkedSpec(document, version, documents, report);
  await spec.crawl(settings.remoteRefs);
  return spec;
}
