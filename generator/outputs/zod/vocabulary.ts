import type { FunctionDeclarationStructure } from "ts-morph";
import {
  checkOf,
  docsOf,
  runtimeValue,
  StructureKind,
  typeOf,
  type Module,
  type Schema,
} from "../../kit/index.js";

type Helper = Omit<FunctionDeclarationStructure, "kind" | "name" | "docs"> & {
  readonly doc: string;
};

/** These stand in `zod.ts` and not in the runtime, so that no other file imports a package. */
const HELPERS = {
  openObject: (z: string): Helper => ({
    doc: "Keeps other properties, as the guards do. Its type names only the declared ones, so a misspelt key is an error.",
    typeParameters: [{ name: "Shape", constraint: `${z}.core.$ZodShape` }],
    parameters: [{ name: "shape", type: "Shape" }],
    returnType: `${z}.ZodObject<Shape>`,
    statements: `return ${z}.looseObject(shape);`,
  }),
  omittable: (z: string): Helper => ({
    doc: "Takes `undefined` as absent, as the guards do. Its type fits the client's under `exactOptionalPropertyTypes`.",
    typeParameters: [{ name: "Inner", constraint: `${z}.ZodType` }],
    parameters: [{ name: "schema", type: "Inner" }],
    returnType: `${z}.ZodExactOptional<Inner>`,
    statements: `return schema.optional() as ${z}.ZodType as ${z}.ZodExactOptional<Inner>;`,
  }),
  integer: (z: string, module: Module): Helper => ({
    doc: "An integer of any size. `z.int()` refuses those beyond 2^53.",
    returnType: `${z}.ZodNumber`,
    statements: [
      `return ${z}.number().meta({ type: "integer" }).check(({ value, issues }) => {`,
      `  if (!${module.global("Number")}.isInteger(value))`,
      `    issues.push({ code: "invalid_type", expected: "int", input: value });`,
      "});",
    ].join("\n"),
  }),
  openUnion: (z: string): Helper => ({
    doc: "Takes a member with an unlisted tag too. A fault is told by the listed members, where Zod would say only that none fits.",
    typeParameters: [
      { name: "Listed", constraint: `${z}.ZodType` },
      { name: "Unlisted", constraint: `${z}.ZodType` },
    ],
    parameters: [
      { name: "listed", type: "Listed" },
      { name: "unlisted", type: "Unlisted" },
    ],
    returnType: `${z}.ZodUnion<[Listed, Unlisted]>`,
    statements: [
      `return ${z}.union<[Listed, Unlisted]>([listed, unlisted]).superRefine((_, context) => {`,
      "  const [issue] = context.issues;",
      '  if (issue?.code !== "invalid_union") return;',
      "  context.issues.length = 0;",
      "  for (const fault of issue.errors[0] ?? []) context.addIssue({ ...fault, continue: false });",
      "}, { when: () => true });",
    ].join("\n"),
  }),
  guarded: (z: string, module: Module): Helper => ({
    doc: "A value that Zod has no type for, which a guard checks. `z.custom` would make `z.toJSONSchema` throw.",
    typeParameters: ["Value"],
    parameters: [{ name: "guard", type: "(value: unknown) => boolean" }],
    returnType: `${z}.ZodType<Value, Value>`,
    statements: `return ${z}.any().check(${module.use(runtimeValue("checks", "typeRule"))}(guard));`,
  }),
};

/** What the expressions of `zod.ts` are made of: Zod itself, a few helpers, and the guards. */
export class Vocabulary {
  readonly module: Module;
  private namespace: string | undefined;
  private readonly helpers = new Map<string, string>();

  constructor(module: Module) {
    this.module = module;
  }

  /** Imported as a namespace, from which a bundler drops the locales that are not used. */
  get z(): string {
    if (this.namespace) return this.namespace;
    this.namespace = this.module.local("z");
    this.module.add({
      kind: StructureKind.ImportDeclaration,
      moduleSpecifier: "zod",
      namespaceImport: this.namespace,
    });
    return this.namespace;
  }

  /** The name of a helper, which is declared before its first use. */
  helper(wanted: keyof typeof HELPERS): string {
    const known = this.helpers.get(wanted);
    if (known) return known;
    const name = this.module.local(wanted);
    const { doc, ...rest } = HELPERS[wanted](this.z, this.module);
    const docs = docsOf([doc]);
    this.module.add({ kind: StructureKind.Function, name, docs, ...rest });
    this.helpers.set(wanted, name);
    return name;
  }

  /** The call of a method that adds a schema's guard as a refinement. `subject` names private functions. */
  rule(schema: Schema, subject: string): string {
    const rule = this.module.use(runtimeValue("checks", "rule"));
    return `.check(${rule}(${checkOf(schema, this.module, subject)}))`;
  }

  /** A schema that is left to its guard. It has the type of `typed`. */
  guarded(schema: Schema, subject: string, typed = schema): string {
    const type = typeOf(typed, this.module);
    return `${this.helper("guarded")}<${type}>(${checkOf(schema, this.module, subject)})`;
  }
}
