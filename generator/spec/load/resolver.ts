import { readdirSync } from "node:fs";
import { basename, dirname } from "node:path";
import { unescape } from "node:querystring";
import { fileURLToPath } from "node:url";
import type { Code } from "../../support/diagnostics/diagnostic.js";
import { nearest } from "../../support/diagnostics/nearest.js";
import { quoted } from "../../support/diagnostics/printable.js";
import {
  displayName,
  isLocal,
  type Document,
  type Documents,
} from "./documents.js";
import { stepOf, stepsOf, type SpecNode } from "./node.js";
import {
  absolute,
  type Resource,
  type Resources,
  type Role,
} from "./resources.js";

/** Why a reference leads nowhere. */
export interface Unresolved {
  readonly code: Code;
  /** Ends the sentence "The reference X". */
  readonly cause: string;
  readonly mend: string;
  /** The name that was probably meant. It is slow to find, and most unresolved references are never reported. */
  readonly meant?: (() => string | undefined) | undefined;
  /** The document that it names, where that could not be read. */
  readonly document?: Document;
  /** The URL that it names, where that has not been fetched. */
  readonly unfetched?: string;
}

export interface Resolved {
  readonly target: SpecNode;
  /** Set where the target was found from the document's root, although an `$id` says to look elsewhere. */
  readonly ignoresId?: true;
}

/** How many references one pointer may pass through. It ends a cycle of them. */
const MOST_HOPS = 8;

function dangling(
  cause: string,
  mend: string,
  meant?: Unresolved["meant"],
): Unresolved {
  return { code: "dangling-ref", cause, mend, meant };
}

function filesBeside(path: string): string[] {
  try {
    return readdirSync(dirname(path));
  } catch {
    return [];
  }
}

function unreadable(document: Document): Unresolved {
  const { url, faults } = document;
  const { message, mend } = faults.at(-1)!;
  const path = isLocal(url) && fileURLToPath(url);
  const cause = `leads to ${displayName(url)}. ${message.slice(0, -1)}`;
  const meant = (): string | undefined =>
    path ? nearest(basename(path), filesBeside(path)) : undefined;
  return { ...dangling(cause, mend, meant), document };
}

function missingStep(holder: SpecNode, step: string): Unresolved {
  const place = holder.parent ? `#${holder.pointer}` : displayName(holder.url);
  return dangling(
    `leads nowhere: ${place} has no ${quoted(step)}`,
    "Define it there, or correct the reference.",
    () =>
      nearest(
        stepOf(step),
        holder.members().map(({ key }) => stepOf(key)),
      ),
  );
}

/** Works out where a reference leads. It reads local files as it needs them, and reports nothing. */
export class Resolver {
  readonly #documents: Documents;
  readonly #resources: Resources;

  constructor(documents: Documents, resources: Resources) {
    this.#documents = documents;
    this.#resources = resources;
  }

  resolve(reference: SpecNode, role: Role, hops = 0): Resolved | Unresolved {
    if (typeof reference.value !== "string") {
      return dangling(
        "is not a string",
        "Put it in quotes: in YAML, # begins a comment.",
      );
    }
    const [, address = "", fragment = ""] = /^([^#]*)#?(.*)$/s.exec(
      reference.value.trim(),
    )!;
    const home = this.#resources.around(reference);
    const resource =
      address === "" ? home : this.#resourceAt(address, reference, role);
    if ("code" in resource) return resource;
    const found = this.#inside(resource, fragment, role, hops);
    const root = this.#resources.rootOf(reference);
    if ("target" in found || address !== "" || home === root) return found;
    const fromRoot = this.#inside(root, fragment, role, hops);
    return "target" in fromRoot ? { ...fromRoot, ignoresId: true } : found;
  }

  #resourceAt(
    address: string,
    reference: SpecNode,
    role: Role,
  ): Resource | Unresolved {
    const url = absolute(address, this.#resources.around(reference).base);
    const named = url === undefined ? undefined : this.#resources.named(url);
    // Files that give themselves a public `$id` or `$self` still lie beside each other.
    const beside = absolute(address, this.#documents.get(reference.url)!.base);
    const isRemote = !isLocal(reference.url);
    if (
      isRemote &&
      [named?.node.url, url, beside].some((to) => to && isLocal(to))
    ) {
      return {
        code: "remote-ref",
        cause: "leads from a fetched document to a local file",
        mend: "Save that document beside the spec, and refer to the copy.",
      };
    }
    if (named) return named;
    const urls = isRemote ? [beside] : [url, beside];
    let unresolved: Unresolved | undefined;
    for (const candidate of urls) {
      if (candidate === undefined) continue;
      const found = this.#documentAt(candidate, role);
      if (!("code" in found)) return found;
      unresolved ??= found;
    }
    return unresolved ?? dangling("is not a valid URL", "Correct it.");
  }

  #documentAt(url: string, role: Role): Resource | Unresolved {
    const documents = this.#documents;
    const document = isLocal(url) ? documents.read(url) : documents.get(url);
    if (document?.root) return this.#resources.add(document, role);
    if (document) return unreadable(document);
    if (!/^https?:/.test(url)) {
      return dangling(
        "leads nowhere: no schema has that $id",
        "Give a schema that $id, or refer to its file.",
      );
    }
    return {
      code: "remote-ref",
      cause: `leads to ${url}, which was not fetched`,
      mend: "Set the option remoteRefs, or save the document beside the spec and refer to that file.",
      unfetched: url,
    };
  }

  #inside(
    resource: Resource,
    fragment: string,
    role: Role,
    hops: number,
  ): Resolved | Unresolved {
    const decoded = unescape(fragment);
    if (decoded !== "" && !decoded.includes("/")) {
      const { anchors, dynamicAnchors } = resource;
      const target = anchors.get(decoded) ?? dynamicAnchors.get(decoded);
      if (target) return { target };
      return dangling(
        "leads nowhere: no schema has that anchor",
        "Add the $anchor, or write a pointer, which begins with `#/`.",
        () => nearest(decoded, [...anchors.keys(), ...dynamicAnchors.keys()]),
      );
    }
    const walk = (text: string): Resolved | Unresolved =>
      this.#walk(resource.node, text.replace(/^(?=[^/])/, "/"), role, hops);
    const found = walk(decoded);
    if ("target" in found || decoded === fragment) return found;
    // Some tools write a name that holds % without encoding it.
    const literal = walk(fragment);
    return "target" in literal ? literal : found;
  }

  #walk(
    start: SpecNode,
    pointer: string,
    role: Role,
    hops: number,
  ): Resolved | Unresolved {
    let node = start;
    // `#/` names the key "", but those who write it mean the root.
    const meansRoot = pointer === "/" && !start.get("").exists;
    for (const step of meansRoot ? [] : stepsOf(pointer)) {
      // Bundlers let a pointer pass through a reference, and specs rely on it.
      while (
        !node.get(step).exists &&
        node.get("$ref").exists &&
        hops < MOST_HOPS
      ) {
        const hop = this.resolve(node.get("$ref"), role, ++hops);
        if (!("target" in hop)) return hop;
        node = hop.target;
      }
      if (!node.get(step).exists) return missingStep(node, step);
      node = node.get(step);
    }
    return { target: node };
  }
}
