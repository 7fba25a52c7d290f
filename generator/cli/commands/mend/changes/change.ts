import { posix } from "node:path";
import { stepsOf, type SpecNode } from "../../../../spec/load/node.js";

/** One way in which the spec is loosened. */
export interface Change {
  /** What is changed. Its value is edited in place, or replaced where it is no object. */
  readonly node: SpecNode;
  /** What the spec then says, as in "Pet.tag may be null". It also tells equal changes from others. */
  readonly summary: string;
  /** For a rule that gives way: of several changes to one rule, the one for the greatest excess covers the others. */
  readonly rule?: { readonly name: string; readonly excess: number };
  /** Whether it may move keywords into an `anyOf`. It then waits for the changes that expect them in place. */
  readonly movesKeywords?: boolean;
  apply(): void;
}

export type Fields = Record<string, unknown>;

export function fieldsOf(node: SpecNode): Fields {
  return node.value as Fields;
}

/** A pointer's steps as a reader would say them. A step is a property's name only after `properties`. */
function wordsOf(steps: readonly string[]): string {
  const [step, next, ...rest] = steps;
  if (step === undefined) return "";
  const others = steps.slice(1);
  if (step === "properties" && next !== undefined)
    return `.${next}${wordsOf(rest)}`;
  if (step === "items") return `[]${wordsOf(others)}`;
  if (step === "additionalProperties") return `.*${wordsOf(others)}`;
  if (/^(allOf|anyOf|oneOf|content)$/.test(step)) return wordsOf(rest);
  if (
    /^(components|schemas|definitions|\$defs|responses|schema|itemSchema)$/.test(
      step,
    )
  ) {
    return wordsOf(others);
  }
  return ` ${step}${wordsOf(others)}`;
}

/** What to call a node: `Pet.owner.name`, or `GET /pets 200[].tag`. */
export function nameOf({ url, pointer }: SpecNode): string {
  const steps = stepsOf(pointer);
  const [section, path, method, ...rest] = steps;
  if (section === "paths" && method !== undefined) {
    return `${method.toUpperCase()} ${path}${wordsOf(rest)}`;
  }
  const words = wordsOf(steps);
  return words.startsWith(" ") ? words.slice(1) : posix.parse(url).name + words;
}
