import type { Report } from "../../support/diagnostics/diagnostic.js";
import type { SpecNode } from "../load/node.js";
import type { Spec } from "../load/spec.js";
import { sdkTypeNameOf } from "../lower/sdk-names.js";
import { isRecord } from "../../support/json.js";
import {
  NEVER,
  UNKNOWN,
  type Definition,
  type Definitions,
  type Discriminator,
  type Schema,
} from "../../model/schema.js";
import { byText } from "../../support/words.js";
import type { ReadSettings } from "../../project/options.js";
import { lowerDiscriminator } from "./discriminator.js";
import {
  EMPTY_SCOPE,
  enterResource,
  overrides,
  type Scope,
} from "./dynamic-scope.js";
import { reportUnknownKeywords } from "./keywords.js";
import { idOf, labelOf } from "./labels.js";
import { lowerSchemaObject } from "./schema.js";
import { SchemaReader, type Context } from "./reader.js";

interface Entry {
  readonly label: Omit<Definition, "schema">;
  readonly node: SpecNode;
  readonly scope: Scope;
}

/** Lowers the schemas of one spec. Whatever is referred to becomes a definition, so every schema is a finite tree. */
export class SchemaLowering implements Context {
  readonly spec: Spec;
  readonly settings: ReadSettings;
  readonly report: Report;
  readonly slowPatterns = new Map<RegExp, SpecNode>();
  private readonly entries = new Map<string, Entry>();
  /** For a schema that a component only refers to, as in `Pet: { $ref: pet.yaml }`, that component. */
  private readonly adopters = new Map<string, SpecNode>();

  constructor(spec: Spec, settings: ReadSettings, report: Report) {
    this.spec = spec;
    this.settings = settings;
    this.report = report;
  }

  /** Names a component. Call it for all of them before anything is lowered. */
  declare(node: SpecNode): void {
    const id = idOf(node, this.spec.root);
    this.entries.set(id, {
      label: { id, name: node.key, declared: true },
      node,
      scope: EMPTY_SCOPE,
    });
    const target = this.aliasedBy(node);
    if (!target) return;
    const rival = this.adopters.get(target.id);
    if (!rival || byText(node.key, rival.key) < 0)
      this.adopters.set(target.id, node);
  }

  lower(node: SpecNode): Schema {
    return this.lowerAt(node, EMPTY_SCOPE);
  }

  /** A Swagger 2.0 parameter or header, whose own keys include the schema's. */
  lowerInline(node: SpecNode): Schema {
    const reader = new SchemaReader(node, EMPTY_SCOPE, this);
    return isRecord(node.value) ? lowerSchemaObject(reader) : UNKNOWN;
  }

  finish(): Definitions {
    const definitions = new Map<string, Definition>();
    // Lowering adds entries, which this loop then reaches.
    for (const [id, { label, node, scope }] of this.entries) {
      const target = scope.size === 0 ? this.aliasedBy(node) : undefined;
      const source =
        target && this.adopters.get(target.id)?.id === node.id ? target : node;
      const inner = enterResource(source, scope, this.spec);
      definitions.set(id, {
        ...label,
        source: [
          source.id,
          ...[...scope.values()].map((one) => one.id).sort(),
        ].join(" with "),
        sdkName: sdkTypeNameOf(source),
        schema: this.lowerAt(source, inner),
        discriminator: this.discriminatorOfParent(source, inner),
        isAbstract: [source, ...source.get("allOf").items()].some(
          (part) => part.get("x-abstract").value === true,
        ),
      });
    }
    return definitions;
  }

  lowerAt(node: SpecNode, scope: Scope): Schema {
    const { value } = node;
    if (value === false) return NEVER;
    if (value === true || value === undefined) return UNKNOWN;
    if (value === "true" || value === "false") {
      this.report({
        code: "invalid-schema",
        at: node,
        message: `This schema is a string; it is read as ${value}.`,
        mend: "Remove the quotes.",
      });
      return value === "true" ? UNKNOWN : NEVER;
    }
    if (!isRecord(value)) {
      this.report({
        code: "invalid-schema",
        at: node,
        message:
          "A schema must be a mapping or a boolean; any value is allowed here.",
        mend:
          typeof value === "string"
            ? "Write `type: ...` or `$ref: ...`."
            : "Give it a `type`, or write `{}` for any value.",
      });
      return UNKNOWN;
    }
    const reader = new SchemaReader(
      node,
      "$id" in value ? enterResource(node, scope, this.spec) : scope,
      this,
    );
    reportUnknownKeywords(reader);
    return lowerSchemaObject(reader);
  }

  define(target: SpecNode, outerScope: Scope): string {
    const { root } = this.spec;
    const scope = overrides(target, outerScope, this.spec);
    const plainId = idOf(this.adopters.get(target.id) ?? target, root);
    const bound = [...scope.values()].sort((a, b) => byText(a.id, b.id));
    const id = [plainId, ...bound.map((node) => idOf(node, root))].join(
      " with ",
    );
    if (this.entries.has(id)) return id;
    const plain = this.entries.get(plainId)?.label ?? labelOf(target, root);
    const owners = bound.map(
      (node) => labelOf(this.spec.resourceOf(node), root).name,
    );
    const label =
      scope.size === 0
        ? plain
        : { name: [...owners, plain.name].join(" "), declared: false };
    this.entries.set(id, { label: { ...label, id }, node: target, scope });
    return id;
  }

  /** The discriminator of a schema that lists no members for it. */
  private discriminatorOfParent(
    source: SpecNode,
    scope: Scope,
  ): Discriminator | undefined {
    const holder = [source, ...source.get("allOf").items()].find(
      (node) => node.get("discriminator").exists,
    );
    if (!holder || holder.get("oneOf").exists || holder.get("anyOf").exists)
      return undefined;
    return lowerDiscriminator(new SchemaReader(holder, scope, this));
  }

  /** The schema in another file that this node is nothing but a reference to. */
  private aliasedBy(node: SpecNode): SpecNode | undefined {
    const reference = node.get("$ref");
    if (!reference.exists || node.members().length > 1) return undefined;
    const target = this.spec.follow(reference);
    return target?.url === this.spec.root.url ? undefined : target;
  }
}
