// Valibot schemas: `vPet` for each type `Pet`. Where Valibot has no rule that means what a keyword does, the
// client's own guard stands in, so that both give one verdict.
import {
  definePlugin,
  type Api,
  type NamedSchema,
  type PluginFile,
  type Schema,
} from "wireproof/plugin";

type Of<Kind extends Schema["kind"]> = Extract<Schema, { kind: Kind }>;

/** Calls of Valibot's functions, or `false` for a rule that a schema lacks. */
type Steps = (string | false)[];

class Printer {
  private readonly api: Api;
  private readonly file: PluginFile;
  private readonly names = new Map<NamedSchema, string>();
  private readonly declared = new Set<NamedSchema>();

  constructor(api: Api, file: PluginFile) {
    this.api = api;
    this.file = file;
  }

  /** Declares a schema after those that it refers to. */
  declare(named: NamedSchema): void {
    if (this.names.has(named)) return;
    const name = this.file.identifier(`v${named.name}`);
    this.names.set(named, name);
    const expression = this.print(named.schema);
    this.file.print(
      "",
      this.file.comment(named.schema.notes?.description),
      `export const ${name} = ${expression};`,
    );
    this.declared.add(named);
  }

  private v(name: string, ...args: unknown[]): string {
    return `${this.file.import("* as v", "valibot")}.${name}(${args.join(", ")})`;
  }

  private pipe(base: string, ...steps: Steps): string {
    const present = steps.filter(Boolean);
    return present.length === 0 ? base : this.v("pipe", base, ...present);
  }

  private limit(name: string, limit: number | undefined): string | false {
    return limit !== undefined && this.v(name, limit);
  }

  /** The guard alone. */
  private guarded(schema: Schema): string {
    return this.v(`custom<${this.file.type(schema)}>`, this.file.guard(schema));
  }

  /** The guard after Valibot's own rules, for the keywords that those leave out. */
  private checked(schema: Schema): string {
    return this.v("check", `(input) => ${this.file.guard(schema)}(input)`);
  }

  private print(schema: Schema): string {
    switch (schema.kind) {
      case "unknown":
      case "never":
      case "null":
      case "boolean":
        return this.v(schema.kind);
      case "binary":
        return this.v("blob");
      case "string":
        return this.string(schema);
      case "number":
        return this.number(schema);
      case "enum":
        return this.enum(schema);
      case "array":
        return this.array(schema);
      case "object":
        return this.object(schema);
      case "union":
        return this.union(schema);
      case "ref":
        return this.reference(this.api.schema(schema.id));
      default:
        return this.guarded(schema);
    }
  }

  private reference(named: NamedSchema): string {
    this.declare(named);
    const name = this.names.get(named)!;
    if (this.declared.has(named)) return name;
    // It is still being printed, so this is a cycle, through which TypeScript infers nothing.
    const type = `${this.file.import("type GenericSchema", "valibot")}<${this.file.use(named.type)}>`;
    return this.v("lazy", `(): ${type} => ${name} as ${type}`);
  }

  private string(schema: Of<"string">): string {
    const { date, minLength, maxLength, pattern, formatAsserted } = schema;
    if (schema.scalar) return this.guarded(schema);
    if (date) return this.v("date");
    return this.pipe(
      this.v("string"),
      // JSON Schema counts characters, and `v.minLength` counts UTF-16 units.
      this.limit("minCodePoints", minLength),
      this.limit("maxCodePoints", maxLength),
      pattern !== undefined && this.v("regex", this.file.literal(pattern)),
      formatAsserted === true && this.checked(schema),
    );
  }

  private number(schema: Of<"number">): string {
    if (schema.bigint || schema.scalar) return this.guarded(schema);
    return this.pipe(
      this.v("number"),
      this.v(schema.integer ? "integer" : "finite"),
      this.limit("minValue", schema.minimum),
      this.limit("maxValue", schema.maximum),
      this.limit("gtValue", schema.exclusiveMinimum),
      this.limit("ltValue", schema.exclusiveMaximum),
      // To `v.multipleOf`, 0.3 is no multiple of 0.1.
      (schema.multipleOf !== undefined || schema.format !== undefined) &&
        this.checked(schema),
    );
  }

  private enum(schema: Of<"enum">): string {
    const { values, open } = schema;
    const isPlain = values.every(
      (value) => typeof value === "string" || typeof value === "number",
    );
    if (open || !isPlain) return this.guarded(schema);
    return values.length === 1
      ? this.v("literal", this.file.literal(values[0]!))
      : this.v("picklist", this.file.literal([...values]));
  }

  private array(schema: Of<"array">): string {
    const { prefix, items, minItems, maxItems, unique, contains } = schema;
    if (prefix.length > 0) return this.guarded(schema);
    return this.pipe(
      this.v("array", this.print(items)),
      this.limit("minLength", minItems),
      this.limit("maxLength", maxItems),
      Boolean(unique || contains) && this.checked(schema),
    );
  }

  private object(schema: Of<"object">): string {
    const { properties, additional, patterns, ignored = [] } = schema;
    // Valibot finds such a key on every object.
    const hasInherited = properties.some(({ name }) => name in {});
    const isPlain = !hasInherited && patterns.length + ignored.length === 0;
    if (!isPlain) return this.guarded(schema);

    const entries = properties.map(({ name, schema: value, required }) => {
      const printed = this.print(value);
      return `${this.file.key(name)}: ${required ? printed : this.v("optional", printed)}`;
    });
    const shape = `{\n${entries.join(",\n")}\n}`;
    const base =
      additional === undefined || additional.kind === "unknown"
        ? this.v("looseObject", shape)
        : additional.kind === "never"
          ? this.v("strictObject", shape)
          : this.v("objectWithRest", shape, this.print(additional));
    const { propertyNames, dependents, minProperties, maxProperties } = schema;
    return this.v(
      "pipe",
      // Valibot's objects take arrays too.
      this.v("unknown"),
      this.v(
        "check",
        `(input) => !${this.file.global("Array")}.isArray(input)`,
        '"Expected an object"',
      ),
      this.pipe(
        base,
        this.limit("minEntries", minProperties),
        this.limit("maxEntries", maxProperties),
        Boolean(propertyNames || dependents) && this.checked(schema),
      ),
    );
  }

  private union(schema: Of<"union">): string {
    // Valibot has no `oneOf`.
    if (schema.exclusive || schema.tag?.isOpened) return this.guarded(schema);
    const others = schema.members.filter(({ kind }) => kind !== "null");
    const members = others.map((member) => this.print(member));
    const union =
      members.length === 1
        ? members[0]!
        : this.v("union", `[${members.join(", ")}]`);
    return others.length < schema.members.length
      ? this.v("nullable", union)
      : union;
  }
}

export const valibot = definePlugin({
  name: "valibot",
  emit(api, files) {
    const printer = new Printer(api, files.add("valibot.ts"));
    for (const named of api.schemas) printer.declare(named);
  },
});
