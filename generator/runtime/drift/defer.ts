// Under `drift: "defer"`, a property that lacks its type is replaced by an accessor that throws.
import type { Finding } from "../checks/findings.js";
import { issueOf, type Issue } from "../checks/issues.js";
import type { Key, Step } from "../checks/walk.js";
import { isExactNumber } from "../wire/exact-number.js";

interface Deferral {
  /** What came; `undefined` for a missing property. */
  readonly wire: () => unknown;
  /** Absent for a `null` that reads as `undefined`. */
  readonly issue: Issue | undefined;
}

/** The key of a getter's deferral, and the mark of its object. It is registered, so that one client's `driftOf` knows the values of another. */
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
  return deferral ? deferral.wire() : (holder as Holder)[key];
}

function wireCopy(
  holder: object,
  convert = (member: unknown) => member,
): object {
  const member = (key: Key): unknown => convert(wireValue(holder, key));
  if (Array.isArray(holder)) return [...holder.keys()].map(member);
  const keys = Object.getOwnPropertyNames(holder);
  return Object.fromEntries(keys.map((key) => [key, member(key)]));
}

/** A copy of plain data in which nothing is deferred. `ofNumber` takes each number that has more digits than a `number`. */
export function asItCame<Value>(
  value: Value,
  ofNumber = (exact: unknown) => exact,
): Value {
  if (isExactNumber(value)) return ofNumber(value) as Value;
  const isData =
    Array.isArray(value) ||
    DEFERRAL in Object(value) ||
    Object.getPrototypeOf(value ?? 0) === Object.prototype;
  if (!isData) return value;
  return wireCopy(value as object, (member) =>
    asItCame(member, ofNumber),
  ) as Value;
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
  return Object.assign(Drifted.prototype, { [DEFERRAL]: true });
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

/** Makes the property that holds a fault throw when it is read. An optional one that is `null` reads as absent. `sent` is the finding under the wire's names. */
export function defer(
  finding: Finding,
  sent: Finding,
  sentAt: (steps: readonly Step[]) => unknown,
  errorOf: () => Error,
): void {
  const { steps, value } = finding;
  const { holder, role, key } = steps.at(-1)!;
  if (deferralOf(holder, key)) return;
  const isAbsent = value === null && role === "optional";
  const isAsSent =
    value === undefined || value === null || typeof value === "string";
  const deferral = {
    wire: () => (isAsSent ? value : sentAt(sent.steps)),
    issue: isAbsent ? undefined : issueOf(finding),
  };
  const fail = (): never => {
    throw errorOf();
  };
  const read = (): unknown => {
    if (isAbsent) return undefined;
    // `await` and JSON read these two keys by themselves, so there it is the use of the value that throws.
    const isReadByEngine = key === "then" || key === "toJSON";
    return isReadByEngine
      ? new Proxy({}, { get: fail, ownKeys: fail })
      : fail();
  };
  markAsDrifted(holder);
  Object.defineProperty(holder, key, {
    configurable: true,
    // A spread thus leaves out what is absent, and throws at what is wrong.
    enumerable: value !== undefined && !isAbsent,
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
