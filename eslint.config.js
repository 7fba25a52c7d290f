import { dirname, relative, resolve, sep } from "node:path";
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";

/** The entries of `generator/`, from the bottom up. Each may import only those before it. */
const LAYERS = [
  "runtime",
  "support",
  "model",
  "spec",
  "plan",
  "kit",
  "outputs",
  "project",
  "index",
  "plugin",
  "cli",
];

/** The outputs that show the kit to be enough. */
const KIT_ONLY = ["reference", "sdk", "tanstack", "zod"];

/** A file's layer, and its folder within that: `outputs/mocks/routes.ts` gives `outputs` and `mocks`. */
function placeOf(file) {
  const path = relative(resolve(import.meta.dirname, "generator"), file);
  const [layer, ...rest] = path.replace(/\.[jt]s$/, "").split(sep);
  return {
    path: [layer, ...rest].join("/"),
    layer,
    folder: rest.length > 1 ? rest[0] : undefined,
  };
}

function layerFault(from, to) {
  const unlisted = [from, to].find(({ layer }) => !LAYERS.includes(layer));
  if (unlisted) return `Add ${unlisted.layer} to LAYERS in eslint.config.js.`;
  if (LAYERS.indexOf(to.layer) > LAYERS.indexOf(from.layer)) {
    return `${from.layer} may not import ${to.layer}, which is above it.`;
  }
  const isInOwnFolder = to.layer === from.layer && to.folder === from.folder;
  if (
    from.layer === "outputs" &&
    KIT_ONLY.includes(from.folder) &&
    !isInOwnFolder &&
    to.path !== "kit/index"
  )
    return "This output imports only kit/index.ts.";
  const isAcrossOutputs =
    from.layer === "outputs" &&
    to.layer === "outputs" &&
    from.folder &&
    from.folder !== to.folder;
  return isAcrossOutputs
    ? "An output may not import another. Move what they share to kit/ or plan/."
    : undefined;
}

const layers = {
  create: (context) => ({
    "ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration"({
      source,
      importKind,
    }) {
      if (!source?.value?.startsWith(".")) return;
      // The settings' types follow from the table of options, and every layer reads settings.
      if (importKind === "type" && /project\/option/.test(source.value)) return;
      const target = resolve(dirname(context.filename), source.value);
      const message = layerFault(placeOf(context.filename), placeOf(target));
      if (message) context.report({ node: source, message });
    },
  }),
};

export default defineConfig(
  {
    ignores: [
      "dist",
      "generated",
      "test/golden/**/output",
      "test/bench/node_modules",
    ],
  },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ["generator/**/*.ts"],
    plugins: { local: { rules: { layers } } },
    rules: {
      "local/layers": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector: "Property[key.name='leadingTrivia']",
          message:
            "Give a doc comment as `docs`. The renderer adds blank lines.",
        },
      ],
      "@typescript-eslint/explicit-function-return-type": [
        "error",
        { allowExpressions: true },
      ],
    },
  },
);
