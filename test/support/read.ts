import { join, relative, resolve } from "node:path";
import { lintApi } from "../../generator/cli/commands/lint/lint.js";
import { DEFAULT_OPTIONS } from "../../generator/project/options.js";
import { readApi } from "../../generator/project/read.js";
import { openapi, workspace } from "./project.js";

/** The first two lines of a YAML spec. */
export const HEAD = 'openapi: 3.1.0\ninfo: { title: Test, version: "1" }\n';

function settingsFor(
  root,
  { input = "openapi.yaml", overlays = [], ...options },
) {
  return {
    ...DEFAULT_OPTIONS,
    ...options,
    input: join(root, input),
    overlays: overlays.map((name) => join(root, name)),
  };
}

function summarise(root, diagnostics) {
  return {
    diagnostics,
    codes: diagnostics.map(({ code }) => code),
    /** Each as `file:line:column code`. */
    faults: diagnostics.map(({ file, line, column, code }) => {
      const place = [relative(root, resolve(file)), line, column];
      return `${place.filter(Boolean).join(":")} ${code}`;
    }),
  };
}

/** Reads a spec, given as text or as an object, with other `files` beside it. */
export async function read(spec, options = {}, files = {}) {
  const root = workspace({ [options.input ?? "openapi.yaml"]: spec, ...files });
  const reading = await readApi(settingsFor(root, options));
  return {
    ...summarise(root, reading.diagnostics),
    plan: reading.plan,
    api: reading.plan?.api,
    value: reading.plan?.spec.root.value,
    files: reading.files.map((file) => relative(root, file)).sort(),
  };
}

export async function lint(spec, options = {}) {
  const root = workspace({ "openapi.yaml": spec });
  return summarise(
    root,
    (await lintApi(settingsFor(root, options))).diagnostics,
  );
}

/** Reads a spec whose one operation is `POST path`. */
export async function readOperation(operation, parts = {}, path = "/a") {
  const spec = openapi({ paths: { [path]: { post: operation } }, ...parts });
  if (parts.swagger) delete spec.openapi;
  const reading = await read(spec);
  return { ...reading, operation: reading.api?.operations[0] };
}
