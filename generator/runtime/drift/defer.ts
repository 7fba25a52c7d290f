// Under `drift: "defer"`, a property that lacks its type is replaced by an accessor that throws.
import type { Finding } from "../checks/findings.js";
import { issueOf, type Issue } from "../checks/issues.js";
import type { Key } from "../checks/walk.js";

interface Deferral {
  /** What came; `undefined` for a missing property. */
  readonly wire: unknown;
  /** Absent for a `null` that reads as `undefined`. */
  readonly issue: Issue | undefined;
}

/** The key of a getter's deferral. It is registered, so that one client's `driftOf` knows the values of another. */
const DEFERRAL: unique symbol = Symbol.for("wireproof.deferral");
const INSPECT: unique symbol = Symbol.for("nodejs.util.inspect.custom");

type Holder = Record<string, unknown>;

function deferralOf(holder: object, key: Key): Deferral | undefined {
  const getter = Object.getOwnPropertyDescriptor(holder, key)?.get;
  return (getter as { [DEFERRAL]?: Deferral } | undefined)?.[DEFERRAL];
}

/** A member as it came, also where reading it would throw. */
export function wireValue(holder: object, key: Key): unknown {
  const deferral = deferralOf(holder, key);
  return deferral ? deferral.wire : (holder as Holder)[key];
}

function wireCopy(holder: object): object {
  if (Array.isArray(holder))
    return [...holder.keys()].map((index) => wireValue(holder, index));
  const keys = Object.getOwnPropertyNames(holder);
  return Object.fromEntries(keys.map((key) => [key, wireValue(holder, key)]));
}

/**
 * The prototype of an object with a deferred property. Libraries that copy plain data, as TanStack Query does on a
 * refetch, leave an instance of a class whole.
 */
function driftedPrototype(): { toJSON(): object } {
  class Drifted {
    toJSON(): object {
      return wireCopy(this);
    }

    [INSPECT](): object {
      return wireCopy(this);
    }
  }
  return Drifted.prototype;
}

// Bundlers keep a class that has a computed key, even where nothing uses it.
const DRIFTED = /* @__PURE__ */ driftedPrototype();

function markAsDrifted(holder: object): void {
  if (Array.isArray(holder)) {
    // An array keeps its prototype. A key beside its indexes is what tells those libraries to leave it whole.
    const { toJSON } = DRIFTED;
    Object.assign(holder, { toJSON, [INSPECT]: toJSON });
  } else {
    Object.setPrototypeOf(holder, DRIFTED);
  }
}

/** Makes the property that holds a fault throw when it is read. An optional one that is `null` reads as absent. */
export function defer(
  finding: Finding,
  text: string,
  errorOf: () => Error,
): void {
  const { steps, value, wireForm } = finding;
  const { holder, role, key } = steps.at(-1)!;
  if (deferralOf(holder, key)) return;
  const wire = wireForm ? wireForm(text, steps) : value;
  const isAbsent = wire === null && role === "optional";
  const deferral = { wire, issue: isAbsent ? undefined : issueOf(finding) };
  const read = (): undefined => {
    if (isAbsent) return undefined;
    throw errorOf();
  };
  markAsDrifted(holder);
  Object.defineProperty(holder, key, {
    configurable: true,
    // A spread thus leaves out what is absent, and throws at what is wrong.
    enumerable: wire !== undefined && !isAbsent,
    get: Object.assign(read, { [DEFERRAL]: deferral }),
    set(value: unknown) {
      const plain = { value, writable: true, enumerable: true };
      Object.defineProperty(holder, key, plain);
    },
  });
}

/** The issues of the properties within a value that would throw if they were read. Their paths start at the value. */
export function driftOf(value: unknown): Issue[] {
  const issues: Issue[] = [];
  const seen = new Set<unknown>();
  function visit(holder: unknown, path: Issue["path"]): void {
    if (typeof holder !== "object" || !holder || seen.has(holder)) return;
    seen.add(holder);
    for (const key of Object.getOwnPropertyNames(holder)) {
      const inner = [...path, Array.isArray(holder) ? Number(key) : key];
      const issue = deferralOf(holder, key)?.issue;
      if (issue) issues.push({ ...issue, path: inner });
      else visit((holder as Holder)[key], inner);
    }
  }
  visit(value, []);
  return issues;
}
