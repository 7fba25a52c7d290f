import type { Check } from "../checks/issues.js";
import { setValue, type Values } from "./values.js";

/** What of a value its schema declares. A function stands for a named schema, which may refer to itself. */
export type Redaction = RedactionRules | (() => Redaction);

export interface RedactionRules {
  /** The declared properties. Where no rules for a value have any, all its keys pass. */
  readonly members?: Readonly<Record<string, Redaction>>;
  /** Keys that pass because they are required, though nothing describes them. */
  readonly required?: readonly string[];
  readonly patterns?: readonly (readonly [RegExp, Redaction])[];
  /** For every other property. */
  readonly others?: Redaction;
  /** The properties that never pass: `writeOnly` in a response, `readOnly` in a request. */
  readonly omit?: readonly string[];
  readonly prefix?: readonly Redaction[];
  readonly items?: Redaction;
  /** Whether the value is left out as a whole, as the values of a map or the items of a list may be. */
  readonly isSecret?: true;
  /** For a property of a request: gives its value where it is absent. */
  readonly default?: () => unknown;
  /** Tells a value of one of the `scalars`, which passes whole. */
  readonly scalar?: Check;
  /** Further rules for the same value. */
  readonly all?: readonly Redaction[];
  /** The members of a union that declare something. */
  readonly any?: readonly UnionMember[];
  /** Whether the union has a further member, which declares nothing. */
  readonly isFreeForm?: true;
}

export interface UnionMember {
  /** A check, or the name of the tag and the values that pick this member. */
  readonly when:
    Check | { readonly tag: string; readonly is: readonly unknown[] };
  readonly redaction: Redaction;
  /** Whether it omits anything, at any depth. */
  readonly hasSecrets?: true;
}

// How far rules count for a value. Those of a union's member that the value does not fit still hide its secrets, and
// only the first member that it fits gives defaults, since two members' defaults together may fit neither.
const HIDES = 0;
const KEEPS = 1;
const FILLS = 2;

type Layer = readonly [redaction: Redaction, weight: number];
type Layers = Map<RedactionRules, number>;
/** How a value fares as one member of a union, once it is cut down to what that member declares. */
type Trial = "fits" | "resembles" | "differs";
type Default = readonly [key: string, read: () => unknown];

const namedRules = new WeakMap<() => Redaction, RedactionRules>();
const listedDefaults = new WeakMap<RedactionRules, readonly Default[]>();

function rulesOf(redaction: Redaction): RedactionRules {
  if (typeof redaction !== "function") return redaction;
  if (!namedRules.has(redaction))
    namedRules.set(redaction, rulesOf(redaction()));
  return namedRules.get(redaction)!;
}

/** Whether a value has members that JSON writes. A `Date`, a `Blob`, a `Map` and bytes stay as they are. */
export function isContainer(value: unknown): value is object {
  if (typeof value !== "object" || value === null) return false;
  if (value instanceof Date || ArrayBuffer.isView(value)) return false;
  return !(Symbol.toStringTag in value) || Object.keys(value).length > 0;
}

/** What JSON would write for a value, such as the row of an ORM. A `Date` stays, since the guards expect it. */
function jsonFormOf(value: unknown): unknown {
  const toJSON = (value as { toJSON?: unknown } | null | undefined)?.toJSON;
  const isKept = value instanceof Date || ArrayBuffer.isView(value);
  return typeof toJSON === "function" && !isKept ? toJSON.call(value) : value;
}

/** An instance of a class may have its declared properties as getters, which `Object.keys` does not list. */
function keysToCopy(value: object, layers: Layers): Iterable<string> {
  const keys = Object.keys(value);
  if (Object.getPrototypeOf(value) === Object.prototype) return keys;
  const getters = [...layers.keys()]
    .flatMap(({ members = {} }) => Object.keys(members))
    .filter(
      (key) => !(key in {}) && typeof (value as Values)[key] !== "function",
    );
  return new Set([...keys, ...getters]);
}

/** What one object schema asks of the value at a key. */
function rulesAt(
  { members, patterns, others }: RedactionRules,
  key: string,
): Redaction[] {
  const found = members && Object.hasOwn(members, key) ? [members[key]!] : [];
  for (const [pattern, redaction] of patterns ?? []) {
    if (pattern.test(key)) found.push(redaction);
  }
  return found.length === 0 && others ? [others] : found;
}

/** The rules for the value at a key; `undefined` where the key does not pass. */
function layersAt(layers: Layers, key: string): Layer[] | undefined {
  const found: Layer[] = [];
  let isFreeForm = true;
  let isDeclared = false;
  let isNamed = false;
  let isSecretElsewhere = false;
  for (const [rules, weight] of layers) {
    const own = rulesAt(rules, key);
    for (const redaction of own) found.push([redaction, weight]);
    const isOmitted =
      rules.omit?.includes(key) || own.some((one) => rulesOf(one).isSecret);
    if (weight === HIDES) {
      isSecretElsewhere ||= isOmitted;
    } else if (isOmitted) {
      return undefined;
    } else {
      isFreeForm &&= !rules.members;
      isDeclared ||= own.length > 0 || rules.required?.includes(key) === true;
      isNamed ||= Object.hasOwn(rules.members ?? {}, key);
    }
  }
  const passes = isSecretElsewhere ? isNamed : isDeclared || isFreeForm;
  return passes ? found : undefined;
}

/** The rules for an item; `undefined` where it does not pass. */
function layersOfItem(layers: Layers, index: number): Layer[] | undefined {
  const found: Layer[] = [];
  for (const [rules, weight] of layers) {
    const redaction = rules.prefix?.[index] ?? rules.items;
    if (redaction) found.push([redaction, weight]);
  }
  const isSecret = found.some(
    ([one, weight]) => weight > HIDES && rulesOf(one).isSecret,
  );
  return isSecret ? undefined : found;
}

/** All the rules that apply to a value. It remembers what they say of their own keys, but of none that a caller chooses. */
class Applied {
  readonly layers: Layers;
  /** Of two for one key, the later is that of the schema which extends the other, and wins. */
  readonly defaults: Default[] = [];
  private readonly byKey = new Map<string, Layer[] | undefined>();
  private readonly byIndex: (Layer[] | undefined)[] = [];
  private readonly prefixLength: number = 0;

  constructor(layers: Layers) {
    this.layers = layers;
    for (const [rules, weight] of layers) {
      if (weight === FILLS) this.defaults.push(...defaultsOf(rules));
      this.prefixLength = Math.max(
        this.prefixLength,
        rules.prefix?.length ?? 0,
      );
    }
  }

  at(key: string): Layer[] | undefined {
    const known = this.byKey.get(key);
    if (known) return known;
    const found = layersAt(this.layers, key);
    for (const { members } of this.layers.keys()) {
      if (members && Object.hasOwn(members, key)) this.byKey.set(key, found);
    }
    return found;
  }

  item(index: number): Layer[] | undefined {
    const place = Math.min(index, this.prefixLength);
    return (this.byIndex[place] ??= layersOfItem(this.layers, place));
  }
}

/** By weight, for the rules that have no union and so are the same for every value. */
const settledRules = new WeakMap<RedactionRules, Applied[]>();

class Redactor {
  /** A request has been checked as it is. A response may hold anything, and is checked after this. */
  private readonly isRequest: boolean;
  /** Nested unions would otherwise double the work at each level. */
  private readonly trials = new Map<UnionMember, Map<object, Trial>>();
  /** `toJSON` may give a new object each time, for which no verdict would be known. */
  private readonly jsonForms = new Map<unknown, unknown>();

  constructor(isRequest: boolean) {
    this.isRequest = isRequest;
  }

  redact(original: unknown, given: readonly Layer[]): unknown {
    if (typeof original !== "object" || given.length === 0) return original;
    if (given.some(([one]) => rulesOf(one).scalar?.(original))) return original;
    const value = this.jsonForms.get(original) ?? jsonFormOf(original);
    if (value !== original) this.jsonForms.set(original, value);
    if (!isContainer(value)) return value;
    const applied = this.applied(given, value);
    return Array.isArray(value)
      ? this.list(value, applied)
      : this.object(value as Values, applied);
  }

  private list(items: readonly unknown[], applied: Applied): unknown[] {
    const copy: unknown[] = [];
    for (let index = 0; index < items.length; index++) {
      const own = applied.item(index);
      if (own) copy.push(this.redact(items[index], own));
    }
    return copy;
  }

  private object(value: Values, applied: Applied): Values {
    const copy: Values = {};
    for (const key of keysToCopy(value, applied.layers)) {
      const own = applied.at(key);
      const member = own && value[key];
      if (member !== undefined) setValue(copy, key, this.redact(member, own!));
    }
    for (const [key, read] of applied.defaults) {
      if (Object.hasOwn(value, key) && value[key] !== undefined) continue;
      const own = applied.at(key);
      if (own) setValue(copy, key, this.redact(read(), own));
    }
    return copy;
  }

  private applied(given: readonly Layer[], value: object): Applied {
    const [first, weight] = given[0]!;
    const rules = rulesOf(first);
    const isAlone = given.length === 1;
    const settled = isAlone && settledRules.get(rules)?.[weight];
    if (settled) return settled;
    const layers: Layers = new Map();
    for (const layer of given) this.gather(layer, value, layers);
    const applied = new Applied(layers);
    if (isAlone && ![...layers.keys()].some(({ any }) => any)) {
      if (!settledRules.has(rules)) settledRules.set(rules, []);
      settledRules.get(rules)![weight] = applied;
    }
    return applied;
  }

  /** Adds to `layers` all the rules that apply to a value, through `allOf` and unions. */
  private gather(
    [redaction, weight]: Layer,
    value: object,
    layers: Layers,
  ): void {
    const rules = rulesOf(redaction);
    if ((layers.get(rules) ?? -1) >= weight) return;
    layers.set(rules, weight);
    for (const part of rules.all ?? [])
      this.gather([part, weight], value, layers);
    if (!rules.any) return;
    const chosen = weight === HIDES ? [] : this.choose(rules, value);
    for (const member of rules.any) {
      const index = chosen.indexOf(member);
      if (index < 0 && !member.hasSecrets) continue;
      const own = index < 0 ? HIDES : index === 0 ? weight : KEEPS;
      this.gather([member.redaction, own], value, layers);
    }
  }

  private choose(
    { any = [], isFreeForm }: RedactionRules,
    value: object,
  ): readonly UnionMember[] {
    const fitting = any.filter((member) => this.fits(member, value));
    if (fitting.length > 0 || this.isRequest) return fitting;
    // A row with one wrong value must not pass whole as a free-form object.
    return isFreeForm
      ? any.filter((member) => this.trialOf(member, value) === "resembles")
      : any;
  }

  private fits(member: UnionMember, value: object): boolean {
    const { when } = member;
    if (typeof when !== "function")
      return when.is.includes((value as Values)[when.tag]);
    return this.isRequest
      ? when(value)
      : this.trialOf(member, value) === "fits";
  }

  private trialOf(member: UnionMember, value: object): Trial {
    const known = this.trials.get(member) ?? new Map<object, Trial>();
    this.trials.set(member, known);
    if (!known.has(value)) {
      const { when, redaction } = member;
      const kept = this.redact(value, [[redaction, KEEPS]]) as object;
      const likeness = Object.keys(kept).length > 0 ? "resembles" : "differs";
      known.set(
        value,
        typeof when === "function" && when(kept) ? "fits" : likeness,
      );
    }
    return known.get(value)!;
  }
}

/** The defaults of one object schema. They are listed once, since a request may hold very many objects. */
function defaultsOf(rules: RedactionRules): readonly Default[] {
  if (!listedDefaults.has(rules)) {
    const defaults = Object.entries(rules.members ?? {}).flatMap(
      ([key, member]): Default[] => {
        const read = rulesOf(member).default;
        return read ? [[key, read]] : [];
      },
    );
    listedDefaults.set(rules, defaults);
  }
  return listedDefaults.get(rules)!;
}

/** A copy of a response's value with only what its schema declares. */
export function redact(
  value: unknown,
  redaction: Redaction | undefined,
): unknown {
  return redaction
    ? new Redactor(false).redact(value, [[redaction, KEEPS]])
    : value;
}

/** The same for a valid value of a request, with its defaults filled in. */
export function redactInput(
  value: unknown,
  redaction: Redaction | undefined,
): unknown {
  return redaction
    ? new Redactor(true).redact(value, [[redaction, FILLS]])
    : value;
}
