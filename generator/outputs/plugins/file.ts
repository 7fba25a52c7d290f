import { inspect } from "node:util";
import { Module } from "../../kit/files/module.js";
import { TakenNames } from "../../kit/files/taken-names.js";
import type { Kit } from "../../kit/files/output.js";
import { packageValue, type ImportSymbol } from "../../kit/files/symbols.js";
import { checkOf } from "../../kit/printers/guards.js";
import { bodyType } from "../../kit/printers/operations.js";
import { patternExpression } from "../../kit/printers/patterns.js";
import { typeOf } from "../../kit/printers/types.js";
import {
  commentText,
  docComment,
  literal,
  valueKey,
} from "../../kit/text/literals.js";
import { Allotter } from "../../plan/names/allotter.js";
import type { Plan } from "../../plan/plan.js";
import { camelCase, identifier, isIdentifier } from "../../support/words.js";
import type { PluginFile } from "./plugin.js";
import { readScript, type Script } from "./script.js";
import type { View } from "./view.js";

const SCRIPT = /\.(?:[cm]?[jt]s|[jt]sx)$/;

/** What must come before the imports: a shebang, and directives such as `"use client"` with the comments above them. */
const PROLOGUE =
  /^(?:#!.*\n)?(?:(?:\s|\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*(["'])use [\w :]+\1;?)*/;

const IMPORT_NAME = /^(?<type>type )?(?<name>\S+)(?: as (?<alias>\S+))?$/;

function importOf(written: string, from: string): ImportSymbol {
  const { type, name = "", alias } = IMPORT_NAME.exec(written)?.groups ?? {};
  const isWhole = name === "default" || name === "*";
  const local = alias ?? (isWhole ? identifier(camelCase(from)) : name);
  if (!isIdentifier(local) || !(isWhole || isIdentifier(name)))
    throw new Error(`${inspect(written)} is not the name of an import.`);
  return {
    ...packageValue(from, name),
    alias: local,
    ...(type && { isType: true }),
  };
}

/** A file that a plugin is writing. */
export class DraftFile {
  readonly path: string;
  /** All that the plugin gets of it. */
  readonly face: PluginFile;
  private readonly lines: string[] = [];
  /** Absent unless the file is a script. */
  private readonly module: Module | undefined;
  private code: Script | undefined;

  /** No import takes one of the `declared` names. */
  constructor(
    path: string,
    plan: Plan,
    view: View,
    declared: ReadonlySet<string> = new Set(),
  ) {
    this.path = path;
    const claimed = {
      derived: declared,
      has: (name: string) => declared.has(name),
    };
    if (SCRIPT.test(path))
      this.module = new Module(
        path,
        plan,
        new TakenNames(plan.clientNames, claimed),
      );
    const identifiers = new Allotter();
    this.face = {
      print: (...lines) => void this.lines.push(...lines),
      use: (symbol) => {
        if (!Object(symbol).origin)
          throw new Error(
            `file.use takes a symbol, not ${inspect(symbol, { depth: 0 })}.`,
          );
        return this.script().use(symbol as ImportSymbol);
      },
      import: (name, from) => this.script().use(importOf(name, from)),
      global: (name) => this.script().global(name),
      literal: (value) => {
        if (value instanceof RegExp)
          return patternExpression(value, this.script());
        return this.module ? literal(value) : JSON.stringify(value);
      },
      key: valueKey,
      comment: (...paragraphs) => {
        this.script();
        const texts = paragraphs.flatMap((text) =>
          text ? commentText(text) : [],
        );
        return docComment([texts.join("\n\n")]).trimEnd();
      },
      identifier: (text) =>
        identifiers.takeNearest(isIdentifier(text) ? text : camelCase(text)),
      type: (schema) => typeOf(schema, this.script()),
      resultType: (operation) =>
        bodyType(view.operations.get(operation)!.successes, this.script()),
      guard: (schema) => {
        const check = checkOf(schema, this.script());
        // An arrow function takes its parameter's type from where it stands.
        return isIdentifier(check)
          ? check
          : `((${check}) satisfies (value: unknown) => boolean)`;
      },
    };
  }

  /** Reads the plugin's own code, once it is all there. Only a script has any. */
  read(): Script | undefined {
    return (this.code ??= this.module && readScript(this.path, this.text()));
  }

  /** Whether the name was given to an import, or to a private guard. */
  binds(name: string): boolean {
    return this.module?.binds(name) ?? false;
  }

  addTo(kit: Kit): void {
    const text = this.text();
    if (!this.module) return kit.text(this.path, text);
    const [prologue] = PROLOGUE.exec(text)!;
    this.module.prologue = prologue;
    // It comes last, since ts-morph's writer may misread raw text, and would then misprint a structure after it.
    this.module.add(text.slice(prologue.length).trimStart());
    kit.modules.set(this.path, this.module);
  }

  private text(): string {
    const text = this.lines.join("\n");
    return text === "" || text.endsWith("\n") ? text : `${text}\n`;
  }

  private script(): Module {
    if (this.module) return this.module;
    throw new Error(`${this.path} is no script, so it cannot hold code.`);
  }
}
