/** What routing needs to know of an operation. */
export interface Routable {
  readonly method: string;
  /** The path template. */
  readonly path: string;
  /** The paths of the operation's own servers. */
  readonly bases?: readonly string[] | undefined;
}

export interface Match<T> {
  readonly route: T;
  /** The path values, still encoded. */
  readonly values: Record<string, string>;
  readonly rank: readonly number[];
}

const VARIABLE = /\{([^{}]+)\}/g;

/** One spelling for a segment, in which an encoded delimiter still differs from a plain one. */
function normalised(segment: string): string {
  try {
    return decodeURI(segment.replaceAll("%25", "%2525"));
  } catch {
    return segment;
  }
}

function segmentsOf(path: string): string[] {
  return path
    .split("/")
    .filter((segment) => segment !== "")
    .map(normalised);
}

const parsed = new Map<string, string[]>();

/** Every request is held against every template, so each is split only once. */
function templatesOf(path: string): string[] {
  if (!parsed.has(path)) parsed.set(path, segmentsOf(path));
  return parsed.get(path)!;
}

function valuesIn(
  templates: readonly string[],
  segments: readonly string[],
): [string, string][] | undefined {
  const values: [string, string][] = [];
  if (templates.length !== segments.length) return undefined;
  const fits = (template: string, index: number): boolean =>
    template === segments[index] || template.includes("{");
  if (!templates.every(fits)) return undefined;
  for (const [index, template] of templates.entries()) {
    if (!template.includes("{")) continue;
    // The pieces are text and names in turn.
    const pieces = template.split(VARIABLE);
    const source = pieces.map((piece, at) =>
      at % 2 ? "(.+)" : piece.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"),
    );
    const found = new RegExp(`^${source.join("")}$`, "s").exec(
      segments[index]!,
    );
    if (!found) return undefined;
    values.push(
      ...found
        .slice(1)
        .map((value, at): [string, string] => [pieces[2 * at + 1]!, value]),
    );
  }
  return values;
}

/** Plain text is the most specific, then the template with the most text in it. */
function specificity(template: string): number {
  return template.includes("{")
    ? template.replace(VARIABLE, "").length
    : Infinity;
}

function byRank(a: readonly number[], b: readonly number[]): number {
  const at = a.findIndex((rank, index) => rank !== b[index]);
  return at < 0 ? 0 : (b[at] ?? 0) - a[at]!;
}

/**
 * The routes whose path fits a URL, the most specific first. A path counts from one of the `bases`, or from the
 * root. With `anyBase`, it may also follow a path that the spec does not know.
 */
export function matches<T extends Routable>(
  routes: readonly T[],
  bases: readonly string[],
  url: URL,
  anyBase: boolean,
): Match<T>[] {
  const segments = segmentsOf(url.pathname);
  const found: Match<T>[] = [];
  for (const route of routes) {
    // Some specs tell operations apart by a fixed query.
    const [path = "", query = ""] = route.path.split("?");
    const templates = templatesOf(path);
    const prefix = segments.slice(0, segments.length - templates.length);
    const values = valuesIn(templates, segments.slice(prefix.length));
    if (!values) continue;
    const fixed = [...new URLSearchParams(query)];
    const base = ["", ...(route.bases ?? []), ...bases]
      .map(templatesOf)
      .find((known) => valuesIn(known, prefix));
    if (!base && !anyBase) continue;
    const rank = [
      ...(base?.map(specificity) ?? prefix.map(() => -1)),
      ...templates.map(specificity),
      Number(path.endsWith("/") === url.pathname.endsWith("/")),
      fixed.every(([name, value]) =>
        url.searchParams.getAll(name).includes(value),
      )
        ? fixed.length
        : -1,
    ];
    found.push({ route, values: Object.fromEntries(values), rank });
  }
  return found.sort((a, b) => byRank(a.rank, b.rank));
}

/** The best match for a method. There are several where a spec gives one URL to several operations. */
export function twinsIn<T extends Routable>(
  found: readonly Match<T>[],
  method: string,
): Match<T>[] {
  const own = found.filter(({ route }) => route.method === method);
  return own.filter(({ rank }) => byRank(rank, own[0]!.rank) === 0);
}
