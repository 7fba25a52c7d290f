// Joins the changes of each API with the user's program.
import ts from "typescript";
import {
  openProgram,
  tsconfigsOf,
  type Source,
  type UserProgram,
} from "../../../project/program/index.js";
import type { Plan } from "../../../plan/plan.js";
import { groupBy } from "../../../support/collections.js";
import { shown } from "../../../support/paths.js";
import { byText } from "../../../support/words.js";
import { VERDICTS, type Change } from "../diff/change.js";
import type { Comparison } from "../diff/comparison.js";
import type { Evidence } from "../diff/ledger.js";
import { pairOperations } from "../diff/operations.js";
import { Exports } from "./client/exports.js";
import { Labels } from "./client/labels.js";
import { standInFor, usedPartOf } from "./client/stand-in.js";
import { Origins } from "./code/origins.js";
import { scan } from "./code/scan.js";
import type { Code } from "./code/scope.js";
import { symbolAt } from "./code/syntax.js";
import { Types } from "./code/types.js";
import { Values } from "./code/values.js";
import { Judge } from "./judge.js";
import type {
  ApiImpact,
  CodeUse,
  ImpactReport,
  TouchingChange,
} from "./report.js";
import { DOUBTS, Touches, type Touch } from "./touches.js";

type Warn = (message: string) => void;

/** One for each line, and a sure one before a doubtful one. */
function usesOf(
  touches: readonly Touch[],
  sources: ReadonlyMap<ts.SourceFile, Source>,
): CodeUse[] {
  const uses = touches.map(({ node, doubt }): CodeUse => {
    const file = node.getSourceFile();
    const { line, character } = file.getLineAndCharacterOfPosition(
      node.getStart(),
    );
    const starts = file.getLineStarts();
    return {
      file: shown(sources.get(file)?.path ?? file.fileName).replaceAll(
        "\\",
        "/",
      ),
      line: line + 1,
      column: character + 1,
      ...(doubt && { maybe: DOUBTS[doubt] }),
      code: file.text.slice(starts[line], starts[line + 1]).trim(),
    };
  });
  return uses
    .sort(
      (a, b) =>
        byText(a.file, b.file) ||
        a.line - b.line ||
        byText(a.maybe ?? "", b.maybe ?? "") ||
        a.column - b.column,
    )
    .filter(
      ({ file, line }, index) =>
        uses[index - 1]?.file !== file || uses[index - 1]?.line !== line,
    );
}

/** Finds the same change in a type's shape for requests, or the other way round. */
function twinsAmong(
  evidence: Comparison["evidence"],
  plan: Plan,
): (change: Change) => Evidence | undefined {
  const wholes = new Map(
    plan.definitions.map(({ id, names, inputOf }) => [
      names.type,
      inputOf ?? id,
    ]),
  );
  const keyOf = ({ kind, name, field, message }: Change): string | undefined =>
    kind === "type"
      ? JSON.stringify([wholes.get(name) ?? name, field, message])
      : undefined;
  const families = groupBy(evidence.keys(), keyOf);
  return (change) => {
    const twin = families
      .get(keyOf(change) ?? "")
      ?.find((one) => one !== change);
    return twin && evidence.get(twin);
  };
}

function assessApi(
  comparison: Comparison,
  { program, sources }: UserProgram,
  code: Code,
): ApiImpact {
  const { spec, status, before, after, evidence } = comparison;
  const { output } = comparison.settings;
  const untouched = { spec, status, changes: [], untouched: evidence.size };
  if (!before || evidence.size === 0) return untouched;
  const exports = new Exports(before, output, program);
  const sites = [...evidence.values()].flatMap((one) => [...one.keys()]);
  const touches = new Touches(sites.flatMap(({ places }) => places));
  const labels = new Labels(before, exports, code.types);
  if (!scan({ ...code, exports, labels, touches }, sources))
    return { ...untouched, unimported: shown(output) };
  const pairs = after ? pairOperations(before, after).pairs : [];
  const judge = new Judge(
    touches,
    new Map(
      [...before.operations.map((old) => [old, old] as const), ...pairs].map(
        ([old, now]) => [now.names.call, old],
      ),
    ),
  );
  const twinOf = twinsAmong(evidence, after ?? before);
  const files = new Map(sources.map((source) => [source.file, source]));
  const changes = [...evidence]
    .flatMap(([change, own]): TouchingChange[] => {
      const { verdict, touches } = judge.judge(change, own, twinOf(change));
      return touches.length > 0
        ? [{ ...change, verdict, uses: usesOf(touches, files) }]
        : [];
    })
    .sort((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict));
  return { spec, status, changes, untouched: evidence.size - changes.length };
}

/** The tsconfig files of the code that uses these APIs. */
export function projectsOf(comparisons: readonly Comparison[]): string[] {
  const current = comparisons.filter(({ after }) => after);
  return [...new Set(current.flatMap(({ settings }) => tsconfigsOf(settings)))];
}

/** Whether a source imports a name of a client, and does not get it. */
function lacksImport(
  { program, sources }: UserProgram,
  plans: readonly Plan[],
): boolean {
  const checker = program.getTypeChecker();
  const isLacking = ({
    name,
    propertyName = name,
  }: ts.ImportSpecifier): boolean =>
    plans.some(({ clientNames }) => clientNames.has(propertyName.text)) &&
    checker.isUnknownSymbol(symbolAt(name, checker)!);
  return sources
    .flatMap(({ file }) => file.statements.filter(ts.isImportDeclaration))
    .map(({ importClause }) => importClause?.namedBindings)
    .some(
      (names) =>
        names && ts.isNamedImports(names) && names.elements.some(isLacking),
    );
}

async function openWithClients(
  comparisons: readonly Comparison[],
  project: readonly string[],
): Promise<UserProgram> {
  const plans = comparisons.map(({ before, after }) => (before ?? after)!);
  // Each stand-in is whole, so that what is declared in it belongs to one API. The shared folder must not count.
  const shared = new Set(
    comparisons.flatMap(({ settings }) => settings.shared ?? []),
  );
  const hidden = [...shared].map((folder) => ({ folder, files: new Map() }));
  const open = async (partOf: typeof usedPartOf): Promise<UserProgram> => {
    const standIns = comparisons.map(({ settings }, index) =>
      standInFor(
        partOf(plans[index]!, { ...settings, project }),
        settings.output,
      ),
    );
    return openProgram(project, [...(await Promise.all(standIns)), ...hidden]);
  };
  const user = await open(usedPartOf);
  return lacksImport(user, plans) ? open((plan) => plan) : user;
}

/** Reads the code against each client as it was, whatever the client's folder holds now. */
export async function assess(
  comparisons: readonly Comparison[],
  tsconfigs: readonly string[],
  warn: Warn,
): Promise<ImpactReport> {
  const user = await openWithClients(comparisons, tsconfigs);
  const { program, sources } = user;
  for (const { path, file } of sources) {
    const [error] = program.getSyntacticDiagnostics(file);
    if (!error) continue;
    const { line } = file.getLineAndCharacterOfPosition(error.start);
    const cause = ts.flattenDiagnosticMessageText(error.messageText, " ");
    warn(
      `${shown(path)}:${line + 1}: ${cause} Code near this syntax error may be missed.`,
    );
  }
  const checker = program.getTypeChecker();
  const types = new Types(checker);
  const origins = new Origins(user, types);
  const code = {
    checker,
    types,
    origins,
    values: new Values(types, origins),
  };
  return {
    apis: comparisons.map((one) => assessApi(one, user, code)),
    unread: sources
      .filter(({ isPartial }) => isPartial)
      .map(({ path }) => shown(path).replaceAll("\\", "/"))
      .sort(byText),
  };
}
