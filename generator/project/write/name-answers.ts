// A function of the `names` option may close over anything, so its code says nothing of what it will answer.
// The last build is good for as long as it gives the same answers.
import { isDeepStrictEqual } from "node:util";
import type { NameFunctions } from "../option-values.js";
import type { Settings } from "../options.js";

type Kind = "operation" | "schema";
type Question = readonly [kind: Kind, name: string, subject: object];

export interface NameAnswer {
  readonly question: Question;
  readonly answer: unknown;
}

export class NameAnswers {
  /** What this run has read the spec with, in order. */
  readonly given: NameAnswer[] = [];
  /** Asked ahead of the reading. None is asked again, since a function may count its calls. */
  private readonly early: NameAnswer[] = [];
  private readonly names: Settings["names"];

  constructor({ names }: Settings) {
    this.names = names;
  }

  /** The settings, with functions that note each answer. */
  noting(settings: Settings): Settings {
    const { names } = settings;
    if (typeof names !== "object") return settings;
    const noted = (kind: Kind): NameFunctions[Kind] =>
      names[kind] &&
      ((name: string, subject: object) => {
        const question: Question = [kind, name, subject];
        const asked = isDeepStrictEqual(this.early[0]?.question, question)
          ? this.early.shift()!
          : this.ask(question);
        this.given.push(asked);
        return asked.answer as string | undefined;
      });
    const functions = {
      operation: noted("operation"),
      schema: noted("schema"),
    };
    return {
      ...settings,
      names: { base: names.base, ...functions } as NameFunctions,
    };
  }

  areStill(answers: readonly NameAnswer[]): boolean {
    try {
      return answers.every(({ question, answer }) => {
        this.early.push(this.ask(question));
        return this.early.at(-1)!.answer === answer;
      });
    } catch {
      // Reading the spec reports it.
      return false;
    }
  }

  private ask(question: Question): NameAnswer {
    const [kind, name, subject] = question;
    const namer = (this.names as NameFunctions)[kind]!;
    return { question, answer: namer(name, structuredClone(subject) as never) };
  }
}
