// Where a request goes, and with which credentials.
import type { Nodes } from "mdast";
import { quoted } from "../../../../support/diagnostics/printable.js";
import { compact, type Fields } from "../fragment.js";
import { schemeNameOf } from "../names.js";
import type { Page } from "../page.js";
import { withBraces } from "../request-line.js";
import type { Bullet } from "./bullets.js";

export type Server = { readonly url: string; readonly description?: string };

export function isServer({ code }: Bullet): boolean {
  return /^https?:\/\/\S+$/.test(code ?? "");
}

/** The default server comes first, which is how OpenAPI marks it. */
export function readServers(page: Page, bullets: readonly Bullet[]): Server[] {
  const servers: Server[] = [];
  for (const bullet of bullets) {
    if (!isServer(bullet)) {
      page.skip(bullet.item, "This server");
      continue;
    }
    const notes = bullet.rest.replace(/^\((.*)\)$/, "$1").split(", ");
    const isDefault = notes.at(-1) === "default";
    const description = (isDefault ? notes.slice(0, -1) : notes).join(", ");
    const url = withBraces(bullet.code!).replace(/\/$/, "");
    const server = description ? { url, description } : { url };
    page.mark(server, bullet.item);
    if (isDefault) servers.unshift(server);
    else servers.push(server);
  }
  return servers;
}

/** Splits an endpoint's URL into its path and the servers that it is under. */
export function locate(
  page: Page,
  url: string,
  listed: readonly Server[],
  at: Nodes,
): { path: string; servers: readonly Server[] } {
  const server = listed.find((one) => `${url}/`.startsWith(`${one.url}/`));
  const base = server?.url ?? /^https?:\/\/[^/]*/.exec(url)?.[0] ?? "";
  const path = url.slice(base.length) || "/";
  if (base === "" || server) return { path, servers: listed };
  if (listed.length === 0) return { path, servers: [{ url: base }] };
  page.warn(
    at,
    "ambiguous-page",
    `The endpoint's URL is under none of the page's servers, so all of ${quoted(path)} is taken as its path.`,
    "A mirror may have rewritten the URLs. Check the path and the servers against the vendor's own documentation.",
  );
  return { path, servers: listed };
}

const CREDENTIAL =
  /^(header|query|cookie)(?: parameter)? \((.*?)\)(?: \(prefixed with `(.*?)`\))?(?: — (.*))?$/;

export function isCredential({ rest }: Bullet): boolean {
  return CREDENTIAL.test(rest);
}

function schemeOf(page: Page, bullet: Bullet): Fields | undefined {
  if (/^OAuth ?2\b.*\bBearer\b/.test(bullet.text)) {
    // The page gives no flow and no URL for a token.
    return { type: "http", scheme: "bearer", description: bullet.text };
  }
  const [, location, notes = "", prefix, description] =
    CREDENTIAL.exec(bullet.rest) ?? [];
  const name = bullet.code;
  if (!location || name === undefined) return undefined;
  const [word] = /\b(bearer|basic)\b/i.exec(prefix ?? notes) ?? [];
  if (word && name.toLowerCase() === "authorization") {
    return compact({ type: "http", scheme: word.toLowerCase(), description });
  }
  const start = prefix?.trim() || word;
  const note = start && `The value must begin with ${quoted(start)}.`;
  if (note) {
    page.warn(
      bullet.item,
      "incomplete-page",
      `OpenAPI has no field for the prefix ${quoted(start)}, so only the description holds it.`,
      "Give the client the key with its prefix.",
    );
  }
  return compact({
    type: "apiKey",
    in: location,
    name,
    description: [note, description].filter(Boolean).join(" ") || undefined,
  });
}

export function readAuthentication(
  page: Page,
  bullets: readonly Bullet[],
): { schemes: Fields; security: Fields[] } {
  const found = bullets.flatMap((bullet) => {
    const scheme = schemeOf(page, bullet);
    if (!scheme) page.skip(bullet.item, "This kind of authentication");
    return scheme ? [page.mark(scheme, bullet.item)] : [];
  });
  const keys = new Set(found.map(({ name }) => name).filter(Boolean));
  const schemes = new Map(
    found.map((scheme) => [schemeNameOf(scheme, keys.size), scheme]),
  );
  const requirement = (names: string[]): Fields =>
    Object.fromEntries(names.map((name) => [name, []]));
  const security = [...schemes.keys()].map((name) => requirement([name]));

  // Two schemes in one header can only be alternatives.
  const places = new Set(found.map(({ name }) => name ?? "Authorization"));
  if (schemes.size > 1 && places.size === schemes.size) {
    page.warn(
      bullets[0]!.item,
      "ambiguous-page",
      "The page does not say whether a request needs all of these credentials or one. The spec allows both.",
      "Remove the wrong entries from `security`.",
    );
    security.unshift(requirement([...schemes.keys()]));
  }
  const isOptional = ({ rest }: Bullet): boolean =>
    /\boptional\b/.test(CREDENTIAL.exec(rest)?.[2] ?? "");
  if (schemes.size > 0 && bullets.every(isOptional)) security.push({});
  return { schemes: Object.fromEntries(schemes), security };
}
