import type { Code } from "../../../support/diagnostics/diagnostic.js";
import { SpecNode } from "../../../spec/load/node.js";
import { lintApi } from "../lint/lint.js";
import {
  fieldsOf,
  visitObjects,
  type Fields,
  type Fragment,
} from "./fragment.js";
import { settingsOf } from "../reading.js";

/** The nearest node, at or around this one, whose place in the page is known. */
function markedAround({ page }: Fragment, node: SpecNode): SpecNode {
  let at = node;
  while (at.parent && page.offsetOf(at.value) === undefined) at = at.parent;
  return at;
}

function removeExample({ parent: examples, key }: SpecNode): void {
  delete fieldsOf(examples?.value)[key];
  if (examples?.members().length === 0)
    delete fieldsOf(examples.parent?.value).examples;
}

/** One example without a title needs no name. */
function unwrapLoneExample(content: Fields): void {
  const [only, ...others] = Object.values(fieldsOf(content.examples)).map(
    fieldsOf,
  );
  if (!only || others.length > 0 || "summary" in only) return;
  delete content.examples;
  content.example = only.value;
}

/** Lints a fragment, and gives each fault the page's line. Says whether the fragment can go into a spec. */
export async function checkFragment(fragment: Fragment): Promise<boolean> {
  const { page, document, form } = fragment;
  const info = { title: "Page", version: "1" };
  const bytes = Buffer.from(JSON.stringify({ ...document, info }));
  const settings = settingsOf("page.json");
  const { diagnostics } = await lintApi(settings, () => bytes);

  const root = new SpecNode(document, "");
  const faults = diagnostics.map((diagnostic) => ({
    ...diagnostic,
    node: markedAround(fragment, root.at(diagnostic.pointer ?? "")),
  }));
  for (const { severity, code, message, mend, node } of faults) {
    const at = page.offsetOf(node.value) ?? fragment.offset;
    // Fern makes up the examples of its list form, and many lack required fields.
    const isMadeUp = form === "lists" && code === "invalid-example";
    if (isMadeUp) {
      removeExample(node);
      page.warn(
        at,
        code,
        `${message} It is left out.`,
        "Add a right example to the spec if you want one.",
      );
    } else if (severity === "error") {
      page.warn(
        at,
        "unread-text",
        `The endpoint is left out. ${message}`,
        mend,
      );
    } else {
      page.warn(at, code as Code, message, mend);
    }
  }
  if (form === "lists") visitObjects(document, unwrapLoneExample);
  return diagnostics.every(({ severity }) => severity !== "error");
}
