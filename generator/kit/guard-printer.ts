import type { FunctionDeclarationStructure } from "ts-morph";
import { HELPERS } from "../checks/helpers.js";
import {
  call,
  constant,
  isInherited,
  type Argument,
  type Test,
} from "../checks/test.js";
import { pascalCase } from "../text/words.js";
import type { Module } from "./module.js";
import { StructureKind } from "./morph.js";
import { indented, literal, quote, regExp } from "./text.js";

/** The words that name a private guard: the definition, then the properties on the way. */
type Path = readonly string[];

const MAX_NAME_LENGTH = 36;
const MAX_LINE_LENGTH = 72;

/** Whether a test has a shape that one expression of its own would make hard to read. */
function needsFunction(test: Test): boolean {
  if (test.kind === "all") return test.tests.some(needsFunction);
  if (test.kind === "orNull") return needsFunction(test.test);
  return test.kind === "property" || test.kind === "switch";
}

export function guardFunction(
  name: string,
  returnType: string,
  body: string,
): FunctionDeclarationStructure {
  return {
    kind: StructureKind.Function,
    name,
    parameters: [{ name: "value", type: "unknown" }],
    returnType,
    statements: body,
  };
}

/** Prints the tests of one module. An inline object becomes a private function, and equal ones share it. */
export class GuardPrinter {
  private readonly module: Module;
  private readonly privateGuards = new Map<string, string>();
  private pending: FunctionDeclarationStructure[] = [];

  constructor(module: Module) {
    this.module = module;
  }

  /** The private functions that were printed since the last call. */
  takeFunctions(): FunctionDeclarationStructure[] {
    const functions = this.pending;
    this.pending = [];
    return functions;
  }

  /** The statements of a function of `value`. */
  body(test: Test, path: Path): string {
    if (test.kind === "switch") return this.switchStatements(test, path);
    if (test.kind === "orNull" && needsFunction(test))
      return `if (value === null) return true;\n${this.body(test.test, path)}`;
    const terms = this.terms(test, "value", path);
    const line = terms.join(" && ");
    if (terms.length === 1 || line.length < MAX_LINE_LENGTH)
      return `return ${line};`;
    return `${indented(`return (\n${terms.join(" &&\n")}`)}\n);`;
  }

  /** An expression for the test as a function. */
  check(test: Test, path: Path): string {
    if (test.kind === "call" && test.args.length === 0)
      return this.module.helper(test.helper);
    if (test.kind === "guard") return this.guard(test.id);
    if (needsFunction(test)) return this.privateGuard(test, path);
    return `(v) => ${this.terms(test, "v", path).join(" && ")}`;
  }

  /** The operands of `&&`. Guards come last, since they narrow the value to a type without an index signature. */
  private terms(test: Test, subject: string, path: Path): string[] {
    if (test.kind !== "all") return [this.term(test, subject, path)];
    const isLate = (part: Test): boolean =>
      part.kind === "guard" || part.kind === "orNull";
    const terms = [
      ...test.tests.filter((part) => !isLate(part)),
      ...test.tests.filter(isLate),
    ].map((part) => {
      const text = this.term(part, subject, path);
      return text.startsWith(`${subject} === null`) ? `(${text})` : text;
    });
    return [...new Set(terms)];
  }

  private term(test: Test, subject: string, path: Path): string {
    switch (test.kind) {
      case "call": {
        const args = test.args.map((argument) =>
          this.argument(
            argument,
            test.helper === "isArrayOf" ? [...path, "item"] : path,
          ),
        );
        return `${this.module.helper(test.helper)}(${[subject, ...args].join(", ")})`;
      }
      case "property":
        return `${this.module.helper(test.helper)}(${quote(test.key)}, ${this.read(test.key)}, ${this.check(test.test, [...path, test.key])})`;
      case "guard":
        return `${this.guard(test.id)}(${subject})`;
      case "orNull":
        if (needsFunction(test)) break;
        return `${subject} === null || ${this.terms(test.test, subject, path).join(" && ")}`;
    }
    return `${this.privateGuard(test, path)}(${subject})`;
  }

  private argument(argument: Argument, path: Path): string {
    switch (argument.kind) {
      case "literal":
        return literal(argument.value);
      case "pattern":
        return regExp(argument.pattern, () => this.module.global("RegExp"));
      case "list":
        return `[${argument.items.map((item) => this.argument(item, path)).join(", ")}]`;
      default:
        return this.check(argument, path);
    }
  }

  private switchStatements(
    { key, cases, untagged }: Extract<Test, { kind: "switch" }>,
    path: Path,
  ): string {
    const outcome = (test: Test, word: string): string =>
      `  return ${test.kind === "guard" || needsFunction(test) ? `${this.check(test, [...path, word])}(value)` : this.terms(test, "value", [...path, word]).join(" && ")};`;
    const isTag = call(
      "isOneOf",
      constant(cases.flatMap(({ values }) => values)),
    );
    const lines = [
      ...cases.flatMap(({ values, test }) => [
        ...values.map((tag) => `case ${literal(tag)}:`),
        outcome(test, String(values[0])),
      ]),
      ...(untagged ? ["case undefined:", outcome(untagged, "untagged")] : []),
      "default:",
      `  return ${this.term({ kind: "property", helper: "required", key, test: isTag }, "value", path)};`,
    ];
    const statement = indented(
      [`switch (${this.read(key)}) {`, ...lines].join("\n"),
    );
    return `if (!${this.module.helper("isObject")}(value)) return false;\n${statement}\n}`;
  }

  private privateGuard(test: Test, path: Path): string {
    const position = this.pending.length;
    const body = this.body(test, path);
    let name = this.privateGuards.get(body);
    if (name === undefined) {
      name = this.module.local(this.nameFor(path, test));
      this.privateGuards.set(body, name);
      this.pending.splice(position, 0, guardFunction(name, "boolean", body));
    }
    return name;
  }

  /** The whole path where it is short, else its shortest free end. Namesakes differ by a property of theirs. */
  private nameFor(path: Path, test: Test): string {
    const words = path.map(pascalCase);
    const ends = words.map(
      (_, index) => `is${words.slice(-index - 1).join("")}`,
    );
    const whole = ends.at(-1)!;
    const bases =
      whole.length <= MAX_NAME_LENGTH
        ? [whole]
        : ends.slice(words.at(-1) === "Item" ? 1 : 0);
    const isFree = (name: string): boolean =>
      this.module.isFree(name) && !(name in HELPERS);
    const withKeys = (): string[] =>
      (test.kind === "all" ? test.tests : []).flatMap((part) =>
        part.kind === "property"
          ? `${bases[0]}With${pascalCase(part.key)}`
          : [],
      );
    return bases.find(isFree) ?? withKeys().find(isFree) ?? `${whole}Variant`;
  }

  private read(key: string): string {
    return isInherited(key)
      ? `${this.module.helper("own")}(value, ${quote(key)})`
      : `value[${quote(key)}]`;
  }

  private guard(id: string): string {
    const { validatorsModule, names } = this.module.plan.definition(id);
    return this.module.exportedValue(validatorsModule, names.guard);
  }
}
