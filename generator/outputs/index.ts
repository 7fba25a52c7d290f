import type { Output } from "../kit/files/output.js";
import type { ReadSettings } from "../project/options.js";

interface Row {
  /** The option that turns it on, or several that each do. Without one, it is always on. */
  readonly option?: keyof ReadSettings | readonly (keyof ReadSettings)[];
  /** It also writes the shared folder. */
  readonly isShared?: true;
  readonly load: () => Promise<{ output: Output }>;
}

export const OUTPUTS: readonly Row[] = [
  { isShared: true, load: () => import("./types/index.js") },
  { load: () => import("./client/index.js") },
  { load: () => import("./oauth/index.js") },
  { option: "reference", load: () => import("./reference/index.js") },
  { option: "openapiTypes", load: () => import("./openapi/index.js") },
  { option: "mocks", load: () => import("./mocks/index.js") },
  { option: "handlers", load: () => import("./handlers/index.js") },
  { option: "tanstackQuery", load: () => import("./tanstack/index.js") },
  {
    option: ["jsonSchemas", "tools"],
    isShared: true,
    load: () => import("./json-schemas/index.js"),
  },
  {
    option: "jsonSchemas",
    isShared: true,
    load: () => import("./schemas/index.js"),
  },
  { option: "tools", load: () => import("./tools/index.js") },
  { option: "sdk", load: () => import("./sdk/index.js") },
  { option: "zod", load: () => import("./zod/index.js") },
];

/** The outputs that the settings turn on, then the plugins. The code of the others is never loaded. */
export async function loadOutputs(
  settings: ReadSettings,
  rows = OUTPUTS,
): Promise<Output[]> {
  const isOn = ({ option }: Row): boolean =>
    !option || [option].flat().some((name) => settings[name]);
  const outputs = await Promise.all(
    rows.filter(isOn).map(async ({ load }) => (await load()).output),
  );
  if (!settings.plugins?.length) return outputs;
  const { outputOf } = await import("./plugins/index.js");
  return [...outputs, ...settings.plugins.map(outputOf)];
}

export function loadSharedOutputs(settings: ReadSettings): Promise<Output[]> {
  return loadOutputs(
    settings,
    OUTPUTS.filter(({ isShared }) => isShared),
  );
}
