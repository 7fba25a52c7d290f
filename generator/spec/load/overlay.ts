import { JSONPathEnvironment, JSONPathError, type JSONValue } from "json-p3";
import type { Report } from "../../support/diagnostics/diagnostic.js";
import { suggestion } from "../../support/diagnostics/nearest.js";
import { quoted } from "../../support/diagnostics/printable.js";
import { isRecord } from "../../support/json.js";
import type { SpecNode } from "./node.js";
import { isLocal, type Document, type Documents } from "./documents.js";
import { LIMITS } from "./limits.js";
import { absolute } from "./resources.js";
import { OverlayEdits } from "./overlay-edits.js";

const ACTION_FIELDS = ["target", "description", "update", "copy", "remove"];

/** The extension by which an action names the document that it changes, where that is not the spec's root file. */
export const FILE_FIELD = "x-file";

/** The extension that holds a JSONPath which must select something, for a target that no filter can reach. */
export const CONDITION_FIELD = "x-if";

/** What `mend` sets on a node for the few actions that replace a part of it. */
export const MARK = "x-mending";

const jsonPath = new JSONPathEnvironment({
  maxRecursionDepth: LIMITS.nesting + 2,
});

/** The nodes that a JSONPath selects, each once; nothing where the path is faulty. */
function select(
  root: SpecNode,
  path: SpecNode,
  report: Report,
): SpecNode[] | undefined {
  const nodes = new Map<string, SpecNode>();
  try {
    for (const { location } of jsonPath.query(
      path.text ?? "",
      root.value as JSONValue,
    )) {
      const node = location.reduce((at, key) => at.get(String(key)), root);
      nodes.set(node.pointer, node);
    }
    return [...nodes.values()];
  } catch (error) {
    if (!(error instanceof JSONPathError)) throw error;
    report({
      code: "invalid-overlay",
      at: path,
      message: `\`${path.key}\` is not a JSONPath (RFC 9535): ${error.message}`,
      mend: "Begin with $, and put a name that holds punctuation in brackets: $.paths['/pets'].get.",
    });
    return undefined;
  }
}

/** What an action merges into its targets. */
function sourceOf(
  action: SpecNode,
  root: SpecNode,
  report: Report,
): SpecNode | undefined {
  const [update, copy] = [action.get("update"), action.get("copy")];
  if (update.exists) return update;
  if (!copy.exists) {
    if (action.get("remove").value === false) return undefined;
    report({
      code: "invalid-overlay",
      at: action,
      message: "The action does nothing.",
      mend: "Give it `update`, `copy` or `remove: true`.",
    });
    return undefined;
  }
  const sources = select(root, copy, report);
  if (!sources || sources.length === 1) return sources?.[0];
  report({
    code: "invalid-overlay",
    at: copy,
    message: `\`copy\` must select one node, and it selects ${sources.length}.`,
    mend: "Change the path so that it selects exactly one.",
  });
  return undefined;
}

function applyAction(
  action: SpecNode,
  root: SpecNode,
  edits: OverlayEdits,
  report: Report,
): void {
  for (const field of action.members()) {
    if (ACTION_FIELDS.includes(field.key) || /^x-/.test(field.key)) continue;
    report({
      code: "unknown-field",
      at: field,
      message: `An action has no field ${quoted(field.key)}, so it is ignored.`,
      mend: suggestion(field.key, ACTION_FIELDS, "Remove it."),
    });
  }
  const path = action.get("target");
  const targets = select(root, path, report);
  if (!targets) return;
  const condition = action.get(CONDITION_FIELD);
  const isMet = !condition.exists || select(root, condition, report)?.length;
  if (targets.length === 0 || !isMet) {
    // The action that would have set the mark has been reported.
    if (path.text!.includes(`['${MARK}']`) || condition.text?.includes(MARK))
      return;
    const purpose = action.get("description").text;
    report({
      code: "unmatched-action",
      at: path,
      message: `The target ${quoted(path.text!)} matches nothing${purpose ? `, so this is not applied: ${purpose.trim()}` : "."}`,
      mend: "If the spec has changed there, remove the action, and mend again if need be. Otherwise correct the path. A path does not pass through $ref: name another file in `x-file`.",
    });
  } else if (action.get("remove").value === true) {
    edits.remove(targets, path);
  } else {
    const source = sourceOf(action, root, report);
    if (source) edits.update(targets, source);
  }
}

/** What an overlay is applied to. */
interface Subject {
  /** The spec's root file. */
  readonly document: Document;
  readonly documents: Documents;
  readonly remoteRefs: boolean;
}

/** The root of the document that an action changes. Its address is read as a `$ref` in the spec would be. */
async function rootFor(
  action: SpecNode,
  { document, documents, remoteRefs }: Subject,
  report: Report,
): Promise<SpecNode | undefined> {
  const file = action.get(FILE_FIELD);
  if (!file.exists) return document.root;
  const url = file.text && absolute(file.text, document.base);
  if (url && isLocal(url)) documents.read(url);
  else if (url && remoteRefs && !documents.get(url)) await documents.fetch(url);
  const named = url ? documents.get(url) : undefined;
  if (named?.root) return named.root;
  report({
    code: "invalid-overlay",
    at: file,
    message: `\`${FILE_FIELD}\` names no document that can be read. ${named?.faults.at(-1)?.message ?? "A URL needs the option remoteRefs."}`,
    mend: "Give the path of the file from the spec's own folder.",
  });
  return undefined;
}

/** Applies an OpenAPI Overlay 1.0 or 1.1 to a spec's documents, in place. */
export async function applyOverlay(
  overlay: SpecNode,
  subject: Subject,
  report: Report,
): Promise<void> {
  const actions = overlay.get("actions");
  if (
    !/^1(\.|$)/.test(overlay.get("overlay").text ?? "") ||
    !Array.isArray(actions.value) ||
    !actions.value.every(isRecord)
  ) {
    report({
      code: "invalid-overlay",
      at: overlay,
      message: "This is not an OpenAPI Overlay document.",
      mend: "Give it `overlay: 1.1.0` and a list of `actions`, each with a `target`.",
    });
    return;
  }
  const edits = new OverlayEdits(subject.documents.origins, report);
  for (const action of actions.items()) {
    const root = await rootFor(action, subject, report);
    if (root) applyAction(action, root, edits, report);
  }
}
