import { exec, type JsonValue } from "jsonpath-rfc9535";
import type { Report } from "../../diagnostics/diagnostic.js";
import { suggestion } from "../../diagnostics/nearest.js";
import { quoted } from "../../diagnostics/printable.js";
import { isRecord } from "../../model/json.js";
import type { SpecNode } from "./node.js";
import type { Origins } from "./origins.js";
import { OverlayEdits } from "./overlay-edits.js";

const ACTION_FIELDS = ["target", "description", "update", "copy", "remove"];

/** The library gives keys as they stand in a normalised path, with escapes. */
function keyOf(step: string | number): string {
  if (typeof step === "number") return String(step);
  const json = step.replace(/\\.|"/g, (part) =>
    part === "\\'" ? "'" : part === '"' ? '\\"' : part,
  );
  return JSON.parse(`"${json}"`) as string;
}

/** The nodes that a JSONPath selects, each once; nothing where the path is faulty. */
function select(
  root: SpecNode,
  path: SpecNode,
  report: Report,
): SpecNode[] | undefined {
  const nodes = new Map<string, SpecNode>();
  try {
    exec(root.value as JsonValue, path.text ?? "", (_, steps) => {
      const node = steps.reduce((at, step) => at.get(keyOf(step)), root);
      nodes.set(node.pointer, node);
    });
    return [...nodes.values()];
  } catch (error) {
    report({
      code: "invalid-overlay",
      at: path,
      message: `\`${path.key}\` is not a JSONPath (RFC 9535): ${(error as Error).message}`,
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
  if (targets.length === 0) {
    report({
      code: "unmatched-action",
      at: path,
      message: `The target ${quoted(path.text!)} matches nothing.`,
      mend: "Correct the path, or remove the action if the spec no longer needs it. A path does not pass through $ref.",
    });
  } else if (action.get("remove").value === true) {
    edits.remove(targets, path);
  } else {
    const source = sourceOf(action, root, report);
    if (source) edits.update(targets, source);
  }
}

/** Applies an OpenAPI Overlay 1.0 or 1.1 to the value of `root`, in place. */
export function applyOverlay(
  overlay: SpecNode,
  root: SpecNode,
  origins: Origins,
  report: Report,
): void {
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
  const edits = new OverlayEdits(origins, report);
  for (const action of actions.items()) {
    applyAction(action, root, edits, report);
  }
}
