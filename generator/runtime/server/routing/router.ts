import type { Template } from "../../wire/templates.js";
import {
  matchEncodedTemplate,
  matchTemplate,
  pathTemplate,
} from "./path-template.js";
import {
  normalizeSegment,
  percentDecode,
} from "../parameters/percent-encoding.js";

/** What routing needs to know of an operation. */
export interface Routable {
  readonly method: string;
  /** The path template. Some specs tell operations apart by a fixed query at its end. */
  readonly path: string;
  /** The variables whose values may hold slashes. */
  readonly multiSegment?: readonly string[] | undefined;
  /** The variables whose values may be empty. */
  readonly allowsEmpty?: readonly string[] | undefined;
}

export interface Match<Route> {
  readonly route: Route;
  /** The values of the path's variables, still encoded. */
  readonly values: ReadonlyMap<string, string>;
  /** Whether the URL has the fixed query of the template, if that has one. */
  readonly hasFixedQuery: boolean;
  /** How closely it fits. Ranks compare as words do in a dictionary, and the greater fits better. */
  readonly rank: readonly number[];
}

/** A part of a path that holds variables. */
interface Capture {
  readonly template: Template;
  /** The index of its segment. */
  readonly index: number;
  /** Whether it also takes all the segments after that. */
  readonly takesRest: boolean;
  /** Whether it lies in the base path, whose variables are not the operation's. */
  readonly isInBase: boolean;
}

/** The routes of one template under one base path, which a URL fits alike. */
interface Entry<Route> {
  /** The same for all routes that may share the entry. */
  readonly key: string;
  readonly routes: [Route, ...Route[]];
  readonly captures: readonly Capture[];
  readonly rank: readonly number[];
  readonly endsInSlash: boolean;
  readonly fixedQuery: readonly (readonly [string, string])[];
}

/** A node of the tree of path segments. */
class Node<Route> {
  /** By their decoded text, since clients send `$count` as `%24count`. */
  readonly literals = new Map<string, Node<Route>>();
  /** For every segment that holds a variable. */
  variable: Node<Route> | undefined;
  /** The routes that end here. */
  readonly entries: Entry<Route>[] = [];
  /** The routes that go on from here with a variable of several segments. */
  readonly openEntries: Entry<Route>[] = [];
}

/** Ranks of a segment. One with variables ranks by the length of its text, between these two. */
const LITERAL_RANK = Infinity;
const MULTI_SEGMENT_RANK = -1;

/** A slash at the end makes no segment. */
function segmentsOf(path: string): string[] {
  const segments = path.split("/").slice(1);
  if (segments.at(-1) === "") segments.pop();
  return segments;
}

function byRank(
  { rank: a }: Match<unknown>,
  { rank: b }: Match<unknown>,
): number {
  if (a === b) return 0;
  const index = a.findIndex((rank, at) => rank !== b[at]);
  return index < 0 ? 0 : (b[index] ?? 0) - a[index]!;
}

/** Only the last entry is joined, so that routes which fit equally well stay in their order. */
function addEntry<Route>(entries: Entry<Route>[], entry: Entry<Route>): void {
  const last = entries.at(-1);
  if (last?.key === entry.key) last.routes.push(...entry.routes);
  else entries.push(entry);
}

function pathValuesOf<Route extends Routable>(
  { routes, captures }: Entry<Route>,
  segments: readonly string[],
  endsInSlash: boolean,
  match: typeof matchTemplate,
): Map<string, string> | undefined {
  const route = routes[0];
  const values = new Map(route.allowsEmpty?.map((name) => [name, ""]));
  for (const { template, index, takesRest, isInBase } of captures) {
    // A slash at the end belongs to a value of several segments, as in the key `photos/`.
    const slash = endsInSlash && template.texts.at(-1) === "" ? "/" : "";
    const text = takesRest
      ? segments.slice(index).join("/") + slash
      : segments[index]!;
    const found = match(template, text);
    if (!found) return undefined;
    if (isInBase) continue;
    for (const [position, name] of template.names.entries()) {
      const value = found[position]!;
      const spansSegments = takesRest && value.includes("/");
      if (spansSegments && !route.multiSegment?.includes(name))
        return undefined;
      values.set(name, value);
    }
  }
  return values;
}

/** Finds the operations of a URL. The time that this takes depends on the URL, not on the number of operations. */
export class Router<Route extends Routable> {
  private readonly root = new Node<Route>();

  /** Adds a route under a base path, such as `/v1`. */
  add(route: Route, base = ""): void {
    const templates = (route.allowsEmpty ?? []).reduce(
      (known, name) => [
        ...known,
        ...known.map((template) => template.replace(`{${name}}`, "")),
      ],
      [route.path],
    );
    for (const template of templates) this.addTemplate(route, base, template);
  }

  private addTemplate(route: Route, base: string, source: string): void {
    const [path = "", query = ""] = source.split("?");
    const baseSegments = segmentsOf(base);
    const segments = [...baseSegments, ...segmentsOf(path)];
    const captures: Capture[] = [];
    const rank: number[] = [];
    const fixedQuery: [string, string][] = [];
    new URLSearchParams(query).forEach((value, name) => {
      fixedQuery.push([name, value]);
    });
    const endsInSlash = path.endsWith("/");
    const key = JSON.stringify([
      base,
      source,
      route.multiSegment,
      route.allowsEmpty,
    ]);
    const entry: Entry<Route> = {
      key,
      routes: [route],
      captures,
      rank,
      endsInSlash,
      fixedQuery,
    };

    let node = this.root;
    for (const [index, segment] of segments.entries()) {
      const template = pathTemplate(segment);
      const isInBase = index < baseSegments.length;
      const text = template.texts.join("");
      if (template.names.length === 0) {
        const literal = percentDecode(text);
        if (!node.literals.has(literal)) node.literals.set(literal, new Node());
        node = node.literals.get(literal)!;
        rank.push(LITERAL_RANK);
      } else if (
        !isInBase &&
        template.names.some((name) => route.multiSegment?.includes(name))
      ) {
        const rest = pathTemplate(segments.slice(index).join("/"));
        captures.push({ template: rest, index, takesRest: true, isInBase });
        rank.push(MULTI_SEGMENT_RANK, rest.texts.join("").length);
        addEntry(node.openEntries, entry);
        return;
      } else {
        node.variable ??= new Node();
        node = node.variable;
        captures.push({ template, index, takesRest: false, isInBase });
        rank.push(text.length);
      }
    }
    addEntry(node.entries, entry);
  }

  /** The routes that fit a URL's path and query, of any method, the best first. */
  find(path: string, query: string): Match<Route>[] {
    const segments = segmentsOf(path).map(normalizeSegment);
    const endsInSlash = path.endsWith("/");
    const matches: Match<Route>[] = [];
    for (const entry of this.entriesAlong(segments)) {
      const exact = pathValuesOf(entry, segments, endsInSlash, matchTemplate);
      const values =
        exact ??
        (path.includes("%") &&
          pathValuesOf(entry, segments, endsInSlash, matchEncodedTemplate));
      if (!values) continue;
      const hasFixedQuery = entry.fixedQuery.every(([name, value]) =>
        new URLSearchParams(query).getAll(name).includes(value),
      );
      const rank = [
        // An encoded delimiter is part of a value wherever a route can take it so.
        Number(exact !== undefined),
        ...entry.rank,
        Number(entry.endsInSlash === endsInSlash),
        hasFixedQuery ? entry.fixedQuery.length : -1,
      ];
      for (const route of entry.routes)
        matches.push({ route, values, hasFixedQuery, rank });
    }
    return matches.sort(byRank);
  }

  /** The entries whose literal segments are those of the path. */
  private entriesAlong(
    segments: readonly string[],
    node = this.root,
    index = 0,
    found: Entry<Route>[] = [],
  ): Entry<Route>[] {
    const segment = segments[index];
    if (segment === undefined) {
      found.push(...node.entries);
      return found;
    }
    const literal = node.literals.get(percentDecode(segment));
    if (literal) this.entriesAlong(segments, literal, index + 1, found);
    if (node.variable)
      this.entriesAlong(segments, node.variable, index + 1, found);
    found.push(...node.openEntries);
    return found;
  }
}

/** Whether `a` has a literal segment wherever `b` has one. */
function hasLiteralsOf(a: Match<unknown>, b: Match<unknown>): boolean {
  return (
    a.rank === b.rank ||
    b.rank.every((rank, at) => rank !== LITERAL_RANK || a.rank[at] === rank)
  );
}

/** The matches that a server may use. `/users/me` is no `/users/{id}` where it is a path of its own, for any method. */
export function servedMatches<Route>(
  matches: readonly Match<Route>[],
): Match<Route>[] {
  return matches.filter(
    (match) =>
      !matches.some(
        (other) =>
          other.hasFixedQuery &&
          other.rank[0]! >= match.rank[0]! &&
          hasLiteralsOf(other, match) &&
          !hasLiteralsOf(match, other),
      ),
  );
}

/**
 * The best matches for a method. There are several where a spec gives one URL to several operations. `GET` answers
 * `HEAD` where no route of `HEAD` fits as well.
 */
export function bestMatches<Route extends Routable>(
  matches: readonly Match<Route>[],
  method: string,
): Match<Route>[] {
  const own = matches.filter(({ route }) => route.method === method);
  const best = own.filter((match) => byRank(match, own[0]!) === 0);
  if (method !== "HEAD") return best;
  const gets = bestMatches(matches, "GET");
  return !best[0] || (gets[0] && byRank(gets[0], best[0]) < 0) ? gets : best;
}

export function methodsOf(matches: readonly Match<Routable>[]): string[] {
  return [...new Set(matches.map(({ route }) => route.method))];
}
