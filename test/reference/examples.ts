import { readFileSync } from "node:fs";
import { join } from "node:path";
import { filesIn, load, typeErrors, writeFiles } from "../support/project.js";

export function pagesOf(folder) {
  return Object.fromEntries(
    filesIn(folder)
      .filter((name) => name.endsWith(".md"))
      .map((name) => [name, readFileSync(join(folder, name), "utf8")]),
  );
}

export function examplesIn(text) {
  return [...text.matchAll(/^(`{3,})ts\n([^]*?)\n\1$/gm)].map(
    (match) => match[2],
  );
}

/** Compiles each example as a module beside its page. */
export function exampleErrors(folder) {
  for (const [name, text] of Object.entries(pagesOf(folder))) {
    const files = examplesIn(text).map((code, index) => [
      `${name}.${index}.ts`,
      code,
    ]);
    writeFiles(folder, Object.fromEntries(files));
  }
  return typeErrors(folder, { noUnusedLocals: false });
}

/** Runs each example that has its values, with a `fetch` that only counts. Gives the errors of those that sent nothing. */
export async function failuresOf(folder) {
  const api = load(join(folder, "index.ts"));
  const AsyncFunction = failuresOf.constructor;
  const failures = [];
  let sent = 0;
  const fetch = async () => {
    sent++;
    throw new TypeError("Not sent");
  };
  const createClient = (options) =>
    api.createClient({ ...options, fetch, retries: 0 });
  for (const code of Object.values(pagesOf(folder)).flatMap(examplesIn)) {
    if (code.includes("declare const")) continue;
    const body = code.replace(/^import (.*) from .*/, "const $1 = api;");
    await new AsyncFunction("api", body)({ ...api, createClient }).catch(
      (error) => {
        if (error.kind !== "network")
          failures.push(`${error.message}\n${code}`);
      },
    );
  }
  return { sent, failures };
}
