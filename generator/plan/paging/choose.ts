import type { Fault, Report } from "../../support/diagnostics/diagnostic.js";
import { suggestion } from "../../support/diagnostics/nearest.js";
import { quoted } from "../../support/diagnostics/printable.js";
import type { Api, Operation, PagingHint } from "../../model/api.js";
import type { Location } from "../../support/diagnostics/location.js";
import { routeOf } from "../../model/operation-words.js";
import type { Definitions } from "../../model/schema.js";
import type {
  PaginationRule,
  PaginationRules,
} from "../../project/option-values.js";
import { besideUsed } from "../../support/include-used.js";
import type { ReadSettings } from "../../project/options.js";
import type { Outcomes } from "../outcomes.js";
import { guessRule, type Guess } from "./conventions.js";
import { fitRule, Misfit } from "./fit.js";
import { followsUrls, type Paging } from "./paging.js";

type Candidate = Operation & Outcomes;

/** The extension that is read without `"auto"`. */
const OWN_EXTENSION = "x-pagination";

export interface PagingChoice {
  readonly paging?: Paging;
  /** A rule that `"auto"` was not sure enough of to apply. */
  readonly pagingGuess?: Guess;
  /** Other generators' extensions that do not fit. Nobody asked us to read them, so only `lint` speaks of them. */
  readonly ignoredHints?: readonly Fault[];
}

/** Chooses each operation's paging: by its own rule, else by its `x-pagination`, else by the first rule under `"*"` that fits, else by convention. */
export class PagingChooser {
  private readonly isOff: boolean;
  private readonly rules: PaginationRules;
  private readonly generalRules: readonly (PaginationRule | "auto")[];
  private readonly applied = new Set<PaginationRule>();
  private readonly specKeys: ReadonlySet<string>;
  private readonly functionNames = new Set<string>();
  /** A rule may then be under the name of a function that is not generated. */
  private readonly mayLackNames: boolean;
  private readonly definitions: Definitions;
  private readonly report: Report;

  constructor(
    { pagination, names, include, exclude }: ReadSettings,
    { definitions, operationKeys }: Api,
    report: Report,
  ) {
    this.isOff = pagination === false;
    this.rules = typeof pagination === "object" ? pagination : {};
    const general = this.rules["*"] ?? [];
    this.generalRules = general
      ? [...new Set([general, "auto" as const].flat())]
      : [];
    this.specKeys = new Set(operationKeys);
    this.mayLackNames = Boolean(
      names && (exclude ?? (include && !besideUsed(include))),
    );
    this.definitions = definitions;
    this.report = report;
  }

  /** A rule may be under the operation's id, its route or the name of its function, unless that is another's id. */
  choose(operation: Candidate, functionName: string): PagingChoice {
    if (this.isOff) return {};
    const { id, pagingHints } = operation;
    this.functionNames.add(functionName);
    const alias = this.specKeys.has(functionName) ? undefined : functionName;
    const key = [id, routeOf(operation), alias].find(
      (name) => name && name !== "*" && Object.hasOwn(this.rules, name),
    );
    if (key) return { paging: this.byOption(key, operation) };
    const ownHints = pagingHints.filter(
      ({ extension }) => extension === OWN_EXTENSION,
    );
    const hinted = this.byHints(ownHints, operation, this.report);
    if (hinted) return hinted;
    const ignoredHints: Fault[] = [];
    let unsure: PagingChoice | undefined;
    for (const rule of this.generalRules) {
      const choice =
        rule === "auto"
          ? this.byConvention(operation, (fault) => ignoredHints.push(fault))
          : this.byGeneralRule(rule, operation);
      if (choice && !choice.pagingGuess) return { ...choice, ignoredHints };
      unsure ??= choice;
    }
    return { ...unsure, ignoredHints };
  }

  /** Call it once every operation has been chosen for. */
  reportUnusedRules(at: Location): void {
    const known = [...this.specKeys, ...this.functionNames];
    for (const key of Object.keys(this.rules)) {
      if (key === "*" || known.includes(key)) continue;
      this.report({
        code: this.mayLackNames ? "ignored-pagination" : "invalid-pagination",
        at,
        message: `The pagination option names ${quoted(key)}, and no operation has that id or name.`,
        mend: suggestion(
          key,
          known,
          "Use the id as the spec writes it, the function's name, or a method and path such as `GET /pets`.",
        ),
      });
    }
    for (const rule of this.generalRules) {
      if (rule === "auto" || this.applied.has(rule)) continue;
      this.report({
        code: "ignored-pagination",
        at,
        message: `The pagination rule ${JSON.stringify(rule)} under "*" applies to no operation.`,
        mend: "Put it under an operation's id to see why it does not fit, or remove it.",
      });
    }
  }

  /** A misfit here is the user's own, and so an error. */
  private byOption(key: string, operation: Candidate): Paging | undefined {
    const rule = this.rules[key];
    if (!rule) return undefined;
    const fitted = fitRule(rule, operation, this.definitions);
    if (!(fitted instanceof Misfit)) return fitted;
    this.report({
      code: "invalid-pagination",
      at: operation.at,
      message: `The pagination option for ${quoted(key)} does not fit: ${fitted.message}.`,
      mend: fitted.mend,
    });
    return undefined;
  }

  /** A misfit here is a warning, since other tools give these extensions other forms. */
  private byHints(
    hints: readonly PagingHint[],
    operation: Candidate,
    report: Report,
  ): PagingChoice | undefined {
    for (const { extension, rule, at } of hints) {
      if (rule === false) return {};
      const fitted = fitRule(rule, operation, this.definitions);
      const isOwn = extension === OWN_EXTENSION;
      if (!(fitted instanceof Misfit)) return { paging: fitted };
      report({
        code: "ignored-pagination",
        at,
        message: `${extension} is ignored: ${fitted.message}.`,
        mend: isOwn
          ? fitted.mend
          : "Give the operation a rule in the `pagination` option.",
      });
    }
    return undefined;
  }

  /** Paging repeats a request, so a rule that names no operation is kept from those that write. */
  private byGeneralRule(
    rule: PaginationRule,
    operation: Candidate,
  ): PagingChoice | undefined {
    const paging = fitRule(rule, operation, this.definitions);
    if (paging instanceof Misfit) return undefined;
    // A search is often a POST. Its paging parameter shows that it is one.
    const methods = ["GET", "QUERY", ...(followsUrls(paging) ? [] : ["POST"])];
    if (!methods.includes(operation.method)) return undefined;
    this.applied.add(rule);
    return { paging };
  }

  private byConvention(
    operation: Candidate,
    report: Report,
  ): PagingChoice | undefined {
    const hints = operation.pagingHints.filter(
      ({ extension }) => extension !== OWN_EXTENSION,
    );
    const hinted = this.byHints(hints, operation, report);
    if (hinted) return hinted;
    const guess = guessRule(operation, this.definitions);
    const paging = guess && fitRule(guess.rule, operation, this.definitions);
    if (!paging || paging instanceof Misfit) return undefined;
    return guess.doubt ? { pagingGuess: guess } : { paging };
  }
}
