import type { Report } from "../../support/diagnostics/diagnostic.js";
import type { SourcePosition } from "../../support/diagnostics/findings.js";
import type { Location } from "../../support/diagnostics/location.js";
import { quoted } from "../../support/diagnostics/printable.js";
import type { Document, Documents } from "./documents.js";
import { LIMITS } from "./limits.js";
import type { SpecNode } from "./node.js";
import { Resolver, type Resolved, type Unresolved } from "./resolver.js";
import {
  Resources,
  type Reference,
  type Resource,
  type Role,
} from "./resources.js";
import type { Spec, Version } from "./spec.js";

const PARALLEL_FETCHES = 8;
/** Finding a "did you mean" is slow, and one moved file can break thousands of references. */
const MOST_SUGGESTIONS = 200;

function describe(reference: SpecNode, unresolved: Unresolved): string {
  const text = reference.text === undefined ? "" : `${quoted(reference.text)} `;
  return `The reference ${text}${unresolved.cause}.`;
}

/** A root document and all that it refers to. */
export class LinkedSpec implements Spec {
  readonly root: SpecNode;
  readonly version: Version;
  readonly #documents: Documents;
  readonly #report: Report;
  readonly #resources = new Resources();
  readonly #resolver: Resolver;
  readonly #resolved = new Map<Resource, Map<unknown, Resolved>>();
  /** References that the crawl could not resolve. */
  #unresolved: Reference[] = [];
  readonly #reported = new Set<string>();

  constructor(
    document: Document,
    version: Version,
    documents: Documents,
    report: Report,
  ) {
    this.root = document.root!;
    this.version = version;
    this.#documents = documents;
    this.#report = report;
    this.#resolver = new Resolver(documents, this.#resources);
    this.#resources.add(document, "object");
  }

  /** Reads every document within reach, so that each `$id` is known before any reference is judged. */
  async crawl(fetchesUrls: boolean): Promise<void> {
    const { references } = this.#resources;
    let fetched = 0;
    for (;;) {
      const unfetched = new Set<string>();
      const retries = this.#unresolved;
      const fresh = references.splice(0);
      this.#unresolved = [];
      for (const reference of [...retries, ...fresh]) {
        const found = this.#resolve(reference.node, reference.role);
        if ("target" in found) continue;
        this.#unresolved.push(reference);
        if (found.unfetched) unfetched.add(found.unfetched);
      }
      // A document read in this round may hold the `$id` that an unresolved reference needs, so try again.
      if (references.length > 0 || fresh.length > 0) continue;
      const room = Math.min(PARALLEL_FETCHES, LIMITS.remoteDocuments - fetched);
      const urls = fetchesUrls ? [...unfetched].slice(0, room) : [];
      if (room === 0 && unfetched.size > 0) {
        this.#report({
          code: "limit-exceeded",
          at: this.root,
          message: `The spec refers to more than the limit of ${LIMITS.remoteDocuments} documents by URL.`,
          mend: "Save them beside the spec, and refer to those files.",
        });
      }
      if (urls.length === 0) return;
      fetched += urls.length;
      await Promise.all(urls.map((url) => this.#documents.fetch(url)));
    }
  }

  follow(reference: SpecNode): SpecNode | undefined {
    const found = this.#resolve(reference, "schema");
    if ("target" in found) return this.#accept(reference, found);
    const { code, document } = found;
    this.#reported.add(reference.id);
    if (document && document.faults[0]!.code !== "unreadable-file") {
      this.#documents.reportFaults(document, this.#report);
    } else {
      const message = describe(reference, found);
      this.#report({ code, at: reference, message, mend: this.#mendOf(found) });
    }
    return undefined;
  }

  peek(reference: SpecNode): SpecNode | undefined {
    const found = this.#resolve(reference, "object");
    return "target" in found ? found.target : undefined;
  }

  nodeAt({ url, pointer }: Location): SpecNode {
    return this.#documents.get(url)!.root!.at(pointer);
  }

  locate(at: Location): SourcePosition {
    return this.#documents.locate(at);
  }

  isOverlaid(node: SpecNode): boolean {
    return this.#documents.origins.wrote(node);
  }

  resourceOf(node: SpecNode): SpecNode {
    return this.#resources.around(node).node;
  }

  dynamicAnchors(resource: SpecNode): ReadonlyMap<string, SpecNode> {
    return this.#resources.around(resource).dynamicAnchors;
  }

  /** Warns of the broken references that lowering had no need to follow. */
  reportUnusedMisses(): void {
    for (const { node, role } of this.#unresolved) {
      // A discriminator's mapping is not always a reference, and is judged with its schema.
      if (!node.key.startsWith("$")) continue;
      const found = this.#resolve(node, role);
      if ("target" in found || this.#reported.has(node.id)) continue;
      this.#reported.add(node.id);
      this.#report({
        code: "unused-broken-ref",
        at: node,
        message: describe(node, found),
        mend: this.#mendOf(found),
      });
    }
  }

  #mendOf({ mend, meant }: Unresolved): string {
    const name = this.#reported.size > MOST_SUGGESTIONS ? undefined : meant?.();
    return name === undefined ? mend : `Did you mean ${quoted(name)}?`;
  }

  #resolve(reference: SpecNode, role: Role): Resolved | Unresolved {
    const home = this.#resources.around(reference);
    if (!this.#resolved.has(home)) this.#resolved.set(home, new Map());
    const resolved = this.#resolved.get(home)!;
    const known = resolved.get(reference.value);
    if (known) return known;
    const found = this.#resolver.resolve(reference, role);
    if ("target" in found) {
      resolved.set(reference.value, found);
      this.#resources.scan(found.target, role);
    }
    return found;
  }

  #accept(reference: SpecNode, { target, ignoresId }: Resolved): SpecNode {
    const documents = this.#documents;
    documents.reportFaults(documents.get(target.url)!, this.#report);
    // Before 3.1, `$id` had no meaning.
    if (ignoresId && this.version >= "3.1") {
      this.#report({
        code: "inexact-ref",
        at: reference,
        message: `Inside a schema with an $id, ${quoted(reference.text!)} starts from that schema, where it leads nowhere. It is read from the root of the file instead.`,
        mend: "Remove the $id, or refer to the target by an $id of its own.",
      });
    }
    return target;
  }
}
