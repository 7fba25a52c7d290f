import type { Report } from "../../support/diagnostics/diagnostic.js";
import { isRecord } from "../../support/json.js";
import type { Location } from "../../support/diagnostics/location.js";
import { LIMITS } from "./limits.js";
import { SpecNode, stepsOf } from "./node.js";
import type { Origins } from "./origins.js";
import { setMember } from "./parsed.js";

function kindOf({ value }: SpecNode): string {
  if (Array.isArray(value)) return "list";
  return isRecord(value) ? "mapping" : "scalar";
}

/** Ends an update that would take the document past a limit. */
class Overgrown extends Error {}

/** Changes a document, and keeps track of where each of its parts was written. */
export class OverlayEdits {
  readonly #origins: Origins;
  readonly #report: Report;
  #added = 0;

  constructor(origins: Origins, report: Report) {
    this.#origins = origins;
    this.#report = report;
  }

  remove(targets: readonly SpecNode[], path: SpecNode): void {
    const lists = new Map<unknown, { list: SpecNode; gone: Set<string> }>();
    for (const { parent, key } of targets) {
      if (!parent) {
        this.#refuse(path, "An action cannot remove the whole document.");
      } else if (Array.isArray(parent.value)) {
        const gone = lists.get(parent.value)?.gone ?? new Set();
        lists.set(parent.value, { list: parent, gone: gone.add(key) });
      } else {
        delete (parent.value as Record<string, unknown>)[key];
      }
    }
    // Origins are all taken first: closing a gap changes the pointers of what follows it.
    const remainders = [...lists.values()].map(({ list, gone }) => ({
      list: list.value as unknown[],
      kept: list
        .items()
        .filter(({ key }) => !gone.has(key))
        .map((item) => ({ value: item.value, origin: this.#origins.of(item) })),
    }));
    for (const { list, kept } of remainders) {
      list.length = 0;
      for (const { value, origin } of kept) {
        this.#put(list, String(list.length), value, origin);
      }
    }
  }

  update(targets: readonly SpecNode[], source: SpecNode): void {
    try {
      // A copy's source may lie in a target, so it is set aside before anything changes.
      const holder = {};
      this.#insert(holder, "source", source, 0);
      const aside = new SpecNode(holder, source.url).get("source");
      for (const target of targets) this.#merge(target, aside, true);
    } catch (error) {
      if (!(error instanceof Overgrown)) throw error;
      this.#report({
        code: "limit-exceeded",
        at: source,
        message: `The overlay adds more than a million values, or nests deeper than ${LIMITS.nesting} levels.`,
        mend: "Add the part once, and refer to it with $ref.",
      });
    }
  }

  #merge(target: SpecNode, source: SpecNode, isSelected: boolean): void {
    const { value, parent } = target;
    const depth = stepsOf(target.pointer).length;
    const [into, from] = [kindOf(target), kindOf(source)];
    if (Array.isArray(value) && (from === "list" || isSelected)) {
      for (const item of from === "list" ? source.items() : [source]) {
        this.#insert(value, String(value.length), item, depth + 1);
      }
    } else if (into === "mapping" && from === "mapping") {
      for (const member of source.members()) {
        this.#merge(target.get(member.key), member, false);
      }
    } else if (parent && (value == null || into === from)) {
      this.#insert(parent.value as object, target.key, source, depth);
    } else if (source.value !== null) {
      this.#refuse(
        this.#origins.of(source),
        `A ${from} cannot be merged into the ${into} at ${target.pointer || "the root"}.`,
      );
    }
  }

  /** Puts a copy of `source` in `holder`. */
  #insert(holder: object, key: string, source: SpecNode, depth: number): void {
    if (++this.#added > LIMITS.aliasedValues || depth > LIMITS.nesting) {
      throw new Overgrown();
    }
    let { value } = source;
    if (typeof value === "object" && value !== null) {
      const copy = Array.isArray(value) ? [] : {};
      for (const name of Object.keys(value)) {
        this.#insert(copy, name, source.get(name), depth + 1);
      }
      value = copy;
    }
    this.#put(holder, key, value, this.#origins.of(source));
  }

  #put(holder: object, key: string, value: unknown, origin: Location): void {
    setMember(holder, key, value);
    this.#origins.set(holder, key, origin);
  }

  #refuse(at: Location, message: string): void {
    this.#report({
      code: "invalid-overlay",
      at,
      message,
      mend: "Change the target. To replace a value by one of another kind, remove it in an earlier action.",
    });
  }
}
