import type { FunctionDeclarationStructure } from "ts-morph";
import type { Helper } from "../../model/checks/helpers.js";
import { needsFunction, type Identities } from "../../model/checks/repeats.js";
import {
  all,
  call,
  defaultCase,
  isInherited,
  type Argument,
  type Test,
} from "../../model/checks/test.js";
import { privateGuardName, type Path } from "./guard-names.js";
import { longList } from "./long-lists.js";
import type { Module } from "../files/module.js";
import { StructureKind } from "../files/morph.js";
import { scalarValue } from "./own-scalars.js";
import { patternExpression } from "./patterns.js";
import { indented, literal, propertyAccess, quote } from "../text/literals.js";
import {
  entryValue,
  helper,
  moduleValue,
  runtimeType,
  type ImportSymbol,
} from "../files/symbols.js";

type PropertyTest = Extract<Test, { kind: "property" }>;

const MAX_LINE_LENGTH = 72;

/** The compiler's flow analysis recurses along a chain of `&&`, and gives up on a much longer one. */
const MAX_TERMS = 120;
const OBJECT_HELPERS = new Set<Helper>(["patternProperties", "whenPresent"]);
const COMPOSING_HELPERS = new Set<Helper>([
  "anyOf",
  "oneOf",
  "not",
  "when",
  "ifType",
]);

interface Plain {
  readonly word: "String" | "Boolean" | "Integer" | "Number";
  readonly passes: (member: string, module: Module) => string;
}

/** The commonest properties, by their check. */
const PLAIN: Partial<Record<Helper, Plain>> = {
  isString: {
    word: "String",
    passes: (member) => `typeof ${member} === "string"`,
  },
  isBoolean: {
    word: "Boolean",
    passes: (member) => `typeof ${member} === "boolean"`,
  },
  isNumber: {
    word: "Number",
    passes: (member, module) =>
      `${module.global("Number")}.isFinite(${member})`,
  },
  isInteger: {
    word: "Integer",
    passes: (member, module) =>
      `${module.global("Number")}.isSafeInteger(${member})`,
  },
};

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

export interface GuardOptions {
  /** The guard of a test, where another module declares it. */
  readonly shared?: (test: Test, path: Path) => ImportSymbol | undefined;
  /**
   * Tests a required plain property in line, which may take two lines. Once a large API's many guards are in use, a
   * call for each would make them take a third longer.
   */
  readonly isOfLargeApi?: boolean;
}

/** Prints the tests of one module. An inline object becomes a private function, and equal ones share it. */
export class GuardPrinter {
  private readonly module: Module;
  private readonly identities: Identities;
  private readonly options: GuardOptions;
  private readonly functions = new Map<string, FunctionDeclarationStructure>();
  private pending: FunctionDeclarationStructure[] = [];

  constructor(
    module: Module,
    identities: Identities,
    options: GuardOptions = {},
  ) {
    this.module = module;
    this.identities = identities;
    this.options = options;
  }

  /** Adds the private functions that were printed since the last call to the module. */
  addFunctions(): void {
    this.module.add(...this.pending);
    this.pending = [];
  }

  /** The statements of a function of `value`. */
  body(test: Test, path: Path): string {
    if (test.kind === "switch") return this.switchStatements(test, path);
    // After `value === null` the compiler would no longer narrow to `Unchecked`.
    if (test.kind === "orNull" && needsFunction(test))
      return `if (${this.module.global("Object")}.is(value, null)) return true;\n${this.body(test.test, path)}`;
    const terms = this.terms(test, "value", path);
    const line = terms.join(" && ");
    if (terms.length === 1 || line.length < MAX_LINE_LENGTH)
      return `return ${line};`;
    return `${indented(`return (\n${terms.join(" &&\n")}`)}\n);`;
  }

  /** Declares a test's function for other modules to import. */
  exported(test: Test, path: Path): ImportSymbol {
    const declaration = this.declare(test, path);
    declaration.isExported = true;
    this.addFunctions();
    return moduleValue(this.module.path, declaration.name!);
  }

  /** An expression for the test as a function. */
  check(test: Test, path: Path): string {
    if (test.kind === "call" && test.args.length === 0)
      return this.module.use(helper(test.helper));
    if (test.kind === "guard") return this.guard(test.id);
    if (needsFunction(test)) return this.privateGuard(test, path);
    return `(v) => ${this.terms(test, "v", path).join(" && ")}`;
  }

  /** The operands of `&&`. Guards come last, since they narrow the value to a type without an index signature. */
  private terms(test: Test, subject: string, path: Path): string[] {
    if (test.kind !== "all") return [this.term(test, subject, path)];
    const isLate = (part: Test): boolean =>
      part.kind === "guard" || part.kind === "orNull";
    const parts = [
      ...test.tests.filter((part) => !isLate(part)),
      ...test.tests.filter(isLate),
    ];
    const readsProperties = parts.some(({ kind }) => kind === "property");
    const terms = inRuns(parts).map((run) => {
      if (Array.isArray(run)) {
        const [first] = run;
        const part = all(
          ...(run.some(needsObject) ? [call("isObject")] : []),
          ...run,
        );
        const words =
          first?.kind === "property" ? ["from", first.key] : ["rules"];
        return `${this.privateGuard(part, [...path, ...words])}(${subject})`;
      }
      if (readsProperties && run.kind === "call" && run.helper === "isObject")
        return this.opening();
      const text = this.term(run, subject, path);
      return text.startsWith(`${subject} === null`) ? `(${text})` : text;
    });
    return [...new Set(terms)];
  }

  private term(test: Test, subject: string, path: Path): string {
    switch (test.kind) {
      case "call": {
        const inner = test.helper === "isArrayOf" ? [...path, "item"] : path;
        const args = test.args.map((each) => this.argument(each, inner));
        return `${this.module.use(helper(test.helper))}(${[subject, ...args].join(", ")})`;
      }
      case "property":
        return this.propertyTerm(test, [...path, test.key]);
      case "guard":
        return `${this.guard(test.id)}(${subject})`;
      case "orNull":
        if (needsFunction(test)) break;
        return `${subject} === null || ${this.terms(test.test, subject, path).join(" && ")}`;
    }
    return `${this.privateGuard(test, path)}(${subject})`;
  }

  private propertyTerm(
    { helper: presence, key, test }: PropertyTest,
    path: Path,
  ): string {
    const member = this.read(key);
    const invoke = (name: Helper, last: string): string =>
      `${this.module.use(helper(name))}(${quote(key)}, ${member}, ${last})`;
    if (test.kind === "call" && test.helper === "isOneOf")
      return invoke(`${presence}OneOf`, this.argument(test.args[0]!, path));
    if (test.kind === "call" && test.helper === "isArrayOf")
      return invoke(
        `${presence}Array`,
        this.argument(test.args[0]!, [...path, "item"]),
      );
    const plain =
      test.kind === "call" && !isInherited(key) && PLAIN[test.helper];
    if (!plain) return invoke(presence, this.check(test, path));
    if (presence !== "required" || !this.options.isOfLargeApi)
      return `${this.module.use(helper(`${presence}${plain.word}`))}(${quote(key)}, ${member})`;
    const refusal = this.module.use(helper(`not${plain.word}`));
    return `(${plain.passes(member, this.module)} || ${refusal}(value, ${quote(key)}))`;
  }

  private argument(argument: Argument, path: Path): string {
    switch (argument.kind) {
      case "literal":
        return literal(argument.value);
      case "scalar":
        return scalarValue(argument.scalar, this.module);
      case "pattern":
        return patternExpression(argument.pattern, this.module);
      case "list": {
        const items = argument.items.map((item) => this.argument(item, path));
        const arePatterns = argument.items[0]?.kind === "pattern";
        const long = arePatterns
          ? undefined
          : longList(items, runtimeType("checks", "Check"), this.module);
        return long ?? `[${items.join(", ")}]`;
      }
      default:
        return this.check(argument, path);
    }
  }

  private switchStatements(
    choice: Extract<Test, { kind: "switch" }>,
    path: Path,
  ): string {
    const { key, cases, untagged } = choice;
    const outcome = (test: Test, word: string): string =>
      test.kind === "guard" || needsFunction(test)
        ? `  return ${this.check(test, [...path, word])}(value);`
        : `  return ${this.terms(test, "value", [...path, word]).join(" && ")};`;
    const lines = [
      `switch (${this.module.use(helper("tagged"))}(${quote(key)}, ${this.read(key)})) {`,
      ...cases
        .filter(({ values }) => values.length > 0)
        .flatMap(({ values, test }) => [
          ...values.map((tag) => `case ${literal(tag)}:`),
          outcome(test, String(values[0])),
        ]),
      ...(untagged ? ["case undefined:", outcome(untagged, "untagged")] : []),
      "default:",
      outcome(defaultCase(choice), "other"),
    ];
    return `if (!${this.opening()}) return false;\n${indented(lines.join("\n"))}\n}`;
  }

  private privateGuard(test: Test, path: Path): string {
    const shared = this.options.shared?.(test, path);
    return shared ? this.module.use(shared) : this.declare(test, path).name!;
  }

  /** A function comes before those that it calls. */
  private declare(test: Test, path: Path): FunctionDeclarationStructure {
    const identity = this.identities.of(test);
    const known = this.functions.get(identity);
    if (known) return known;
    const position = this.pending.length;
    const body = this.body(test, path);
    const name = privateGuardName(test, path, this.module);
    const declaration = guardFunction(name, "boolean", body);
    this.functions.set(identity, declaration);
    this.pending.splice(position, 0, declaration);
    return declaration;
  }

  /** The test that comes before the properties of `value` are read. */
  private opening(): string {
    const type = this.module.use(runtimeType("checks", "Unchecked"));
    return `${this.module.use(helper("isObject"))}<${type}>(value)`;
  }

  private read(key: string): string {
    return isInherited(key)
      ? `${this.module.use(helper("own"))}(value, ${quote(key)})`
      : `value${propertyAccess(key)}`;
  }

  private guard(id: string): string {
    const { validatorsModule, names } = this.module.plan.definition(id);
    return this.module.use(entryValue(validatorsModule, names.guard));
  }
}

function needsObject(test: Test): boolean {
  return (
    test.kind === "property" ||
    (test.kind === "call" && OBJECT_HELPERS.has(test.helper))
  );
}

/** Whether a schema may have any number of such tests. None relies on an earlier one, except `isObject`. */
function isRepeatable(test: Test): boolean {
  return (
    needsObject(test) ||
    test.kind === "guard" ||
    (test.kind === "call" && COMPOSING_HELPERS.has(test.helper))
  );
}

/** Where the tests are too many for one function, gathers them in runs that each get their own. */
function inRuns(tests: readonly Test[]): (Test | Test[])[] {
  if (tests.filter(isRepeatable).length <= MAX_TERMS) return [...tests];
  const parts: (Test | Test[])[] = [];
  for (const test of tests) {
    const last = parts.at(-1);
    if (!isRepeatable(test)) parts.push(test);
    else if (Array.isArray(last) && last.length < MAX_TERMS) last.push(test);
    else parts.push([test]);
  }
  return parts;
}
