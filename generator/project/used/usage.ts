import type { Diagnostic } from "../../support/diagnostics/diagnostic.js";
import { shown } from "../../support/paths.js";
import type { Settings } from "../options.js";
import { tsconfigsOf } from "../program/tsconfigs.js";
import { Imports } from "./imports.js";
import { memberReads, wholeReads } from "./members.js";
import { Modules } from "./modules.js";

export type Position = Pick<Diagnostic, "file" | "line" | "column">;

/** What one place in the user's code takes from a client. */
export interface Import extends Position {
  /** By their paths in the client, such as `index`. A barrel may offer several. */
  readonly modules: readonly string[];
  /** Absent where the module is used as a whole. */
  readonly name?: string;
  /** The barrel also passes on a package or another client, which may have the name. */
  readonly mayBeOthers?: boolean;
  /** For an import from the SDK, what the project reads from objects. */
  readonly reads?: readonly string[];
}

export interface Usage {
  readonly imports: readonly Import[];
  /** Computed imports, which may or may not be of the client. */
  readonly unfollowed: readonly Position[];
  /** The first of the projects, as a message shows it. */
  readonly tsconfig: string;
  /** The files and folders that decide it. */
  readonly paths: readonly string[];
}

/** What the project's sources import from a client, which need not exist. */
export function readUsage(settings: Settings): Usage {
  const modules = new Modules(tsconfigsOf(settings), settings.output);
  const imports = new Imports(modules);
  const { found, unfollowed } = imports;
  const isOfSdk = (one: Import): boolean =>
    one.modules.some((module) => /^sdk(?:\/|$)/.test(module));
  const ofSdk = found.filter(isOfSdk);
  const reads = ofSdk.length > 0 ? memberReads(modules.originals) : [];
  const wholes = wholeReads(
    [...modules.originals.keys()],
    ofSdk.flatMap(({ name }) => name ?? []),
  ).map((node) => ({
    modules: ["sdk"],
    ...imports.placeOf(node.getSourceFile(), node.getStart()),
  }));
  return {
    imports: [
      ...found.map((one) => (isOfSdk(one) ? { ...one, reads } : one)),
      ...wholes,
    ],
    unfollowed,
    tsconfig: shown(modules.tsconfigs[0]!),
    paths: modules.paths(),
  };
}
