import { readFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { benchModule, ROOT, scratchFile } from "../support/workspace.js";

export const GITHUB = benchModule(
  "@octokit/openapi/generated/api.github.com.json",
);
export const ELEVENLABS = join(ROOT, "specs/elevenlabs.yaml");
export const ADDED_FIELD = "field_added_by_the_benchmark";

function readGitHub() {
  return JSON.parse(readFileSync(GITHUB, "utf8"));
}

let yamlPath: string | undefined;

export function gitHubAsYaml(): string {
  return (yamlPath ??= scratchFile("github.yaml", stringify(readGitHub())));
}

export function gitHubWithOneMoreField(): string {
  const spec = readGitHub();
  const { properties } = spec.components.schemas["full-repository"];
  properties[ADDED_FIELD] = { type: "string" };
  return scratchFile("github.json", JSON.stringify(spec, null, 2));
}

/** An overlay that makes the same change. */
export function overlayWithOneMoreField(): string {
  const target = "$.components.schemas['full-repository'].properties";
  const overlay = {
    overlay: "1.0.0",
    info: { title: "One more field", version: "1" },
    actions: [{ target, update: { [ADDED_FIELD]: { type: "string" } } }],
  };
  return scratchFile("overlay.json", JSON.stringify(overlay));
}

const WORDS = "alfa bravo charlie delta echo foxtrot golf hotel india juliett";

/** The spec with `word` before each operation id, tag and reference to a component. */
function prefixed(text: string, word: string) {
  return JSON.parse(text, (key, value) => {
    if (key === "tags" && Array.isArray(value)) {
      return value.map((tag) =>
        typeof tag === "string" ? `${word}-${tag}` : tag,
      );
    }
    if (typeof value !== "string") return value;
    if (key === "operationId") return `${word}-${value}`;
    return value.replace(/^#\/components\/\w+\//, `$&${word}-`);
  });
}

function addAll(target: object, source: object, prefix: string): void {
  for (const [key, value] of Object.entries(source)) {
    Object.assign(target, { [prefix + key]: value });
  }
}

/** Up to ten copies of GitHub's API in one spec. They share no name, so none can be merged with another. */
export function gitHubTimes(copies: number): string {
  const text = readFileSync(GITHUB, "utf8");
  const spec = { ...JSON.parse(text), paths: {}, components: {} };
  spec["x-webhooks"] = {};
  for (const word of WORDS.split(" ").slice(0, copies)) {
    const copy = prefixed(text, word);
    addAll(spec.paths, copy.paths, `/${word}`);
    addAll(spec["x-webhooks"], copy["x-webhooks"] ?? {}, `${word}-`);
    for (const [kind, members] of Object.entries<object>(copy.components)) {
      addAll((spec.components[kind] ??= {}), members, `${word}-`);
    }
  }
  return scratchFile("github.json", JSON.stringify(spec));
}
