import { readFileSync } from "node:fs";
import { join } from "node:path";
import { importPages } from "../../generator/cli/commands/import/import.js";
import { workspace } from "../support/project.js";

export function page(name) {
  return readFileSync(join(import.meta.dirname, `pages/${name}.txt`), "utf8");
}

/** Imports some texts. A warning is given as its line and code. */
export async function imported(...texts) {
  const files = Object.fromEntries(
    texts.map((text, index) => [`${index}.md`, text]),
  );
  const root = workspace(files);
  const paths = Object.keys(files).map((name) => join(root, name));
  const { document, diagnostics, hosts } = await importPages(paths, "Test");
  return {
    spec: document,
    schemas: document?.components?.schemas,
    hosts,
    warnings: diagnostics.map(({ line, code }) => `${line} ${code}`),
  };
}

/** A page in Fern's list form, whose `sections` begin at line 5. */
export function listPage(route, sections, title = "Do it") {
  return `# ${title}\n\n${route.replace(" ", " https://api.test")}\n\n${sections}\n`;
}

export function fencePage(document) {
  const spec = JSON.stringify({ openapi: "3.1.0", ...document }, undefined, 2);
  return `# Page\n\n\`\`\`json\n${spec}\n\`\`\`\n`;
}

export function ref(name) {
  return { $ref: `#/components/schemas/${name}` };
}
