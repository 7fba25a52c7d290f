// The project's package.json. It is edited in place, so that its indentation, line ends and order stay.
import { isUtf8 } from "node:buffer";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import {
  applyEdits,
  modify,
  parse,
  printParseErrorCode,
  type ParseError,
} from "jsonc-parser";
import { ConfigError } from "../../../project/config/config-error.js";
import { isRecord } from "../../../support/json.js";
import { findUp } from "../../../support/paths.js";
import { wordsOf } from "../../../support/words.js";

export const MANIFEST = "package.json";

export interface Manifest {
  /** Its text with the scripts. Absent where nothing is to be written. */
  readonly text?: string;
  /** The names of the scripts that were added. */
  readonly added: readonly string[];
  /** The commands that got no script. */
  readonly missing: readonly string[];
  readonly isEsModule: boolean;
}

type Scripts = Readonly<Record<string, unknown>>;

/** Each command, with the names that its script may have. `start` is the command that starts a server. */
function wantedScripts(
  scripts: Scripts,
  start: string | undefined,
): Record<string, string[]> {
  // Prisma and others also like the name `generate`, and `generate:check` would then seem to check theirs.
  const isOthers =
    (scripts.generate ?? "wireproof generate") !== "wireproof generate";
  const names = ["generate", "generate:api"].slice(isOthers ? 1 : 0);
  return {
    "wireproof generate": names,
    "wireproof generate --check": names.map((name) => `${name}:check`),
    ...(start && { [start]: ["start", "start:api"] }),
  };
}

function readManifest(file: string): {
  text: string;
  fields: Record<string, unknown>;
} {
  const refuse = (fault: string): never => {
    throw new ConfigError(`${file} ${fault}. Mend it, and run init again.`);
  };
  const bytes = readFileSync(file);
  if (!isUtf8(bytes)) refuse("is not UTF-8 text");
  const text = bytes.toString();
  const errors: ParseError[] = [];
  // A space in the place of a byte-order mark keeps the offsets.
  const fields: unknown = parse(text.replace(/^\uFEFF/, " "), errors, {
    allowTrailingComma: true,
  });
  for (const { error, offset } of errors) {
    const line = text.slice(0, offset).split("\n").length;
    const cause = wordsOf(printParseErrorCode(error)).join(" ").toLowerCase();
    refuse(`is not valid JSON: ${cause} at line ${line}`);
  }
  if (!isRecord(fields)) return refuse("must hold an object");
  if (fields.scripts !== undefined && !isRecord(fields.scripts))
    refuse('must have an object as its "scripts"');
  return { text, fields };
}

function withScript(text: string, name: string, command: string): string {
  const [indent = "  "] = /^[ \t]+(?=")/m.exec(text) ?? [];
  const formattingOptions = {
    insertSpaces: !indent.includes("\t"),
    tabSize: indent.length,
  };
  const edits = modify(text, ["scripts", name], command, { formattingOptions });
  return applyEdits(text, edits);
}

function withScripts(
  { text, fields }: ReturnType<typeof readManifest>,
  start: string | undefined,
): Manifest {
  const scripts = isRecord(fields.scripts) ? fields.scripts : {};
  const [added, missing]: [string[], string[]] = [[], []];
  const [mark] = /^\uFEFF?/.exec(text)!;
  let json = text.slice(mark.length);
  for (const [command, names] of Object.entries(
    wantedScripts(scripts, start),
  )) {
    if (Object.values(scripts).includes(command)) continue;
    const name = names.find((one) => !(one in scripts));
    if (name) json = withScript(json, name, command);
    (name ? added : missing).push(name ?? command);
  }
  return {
    text: added.length > 0 ? mark + json : undefined,
    added,
    missing,
    isEsModule: fields.type === "module",
  };
}

/** Works out the package.json with the scripts, and writes nothing. */
export function plannedManifest(start?: string): Manifest {
  if (existsSync(MANIFEST)) return withScripts(readManifest(MANIFEST), start);
  const outer = findUp(process.cwd(), MANIFEST);
  if (outer !== undefined) {
    // A new one here would cut this folder off from the package that it is in.
    const isEsModule = readManifest(outer).fields.type === "module";
    return {
      added: [],
      missing: Object.keys(wantedScripts({}, start)),
      isEsModule,
    };
  }
  // `type` would change what the folder's own scripts mean.
  const hasScripts = readdirSync(".").some((name) => name.endsWith(".js"));
  const fields = { private: true, type: hasScripts ? undefined : "module" };
  return withScripts(
    { text: `${JSON.stringify(fields, null, 2)}\n`, fields },
    start,
  );
}
