import { quoted } from "../../../../support/diagnostics/printable.js";
import { JSON_TYPE } from "../../../../spec/lower/body-formats.js";
import { compact, type Fields } from "../fragment.js";
import type { Page, Section } from "../page.js";
import { bulletsOf, proseOf, unescaped, type Bullet } from "./bullets.js";
import { BINARY } from "../json-schema.js";
import { MEDIA_TYPE, type Outline } from "./outline.js";
import { CONTAINER } from "./phrases.js";
import { headingOf, type Types } from "./types.js";

/** What the readers of an endpoint's sections share. */
export interface Endpoint {
  readonly page: Page;
  readonly types: Types;
  /** The operation's id as the start of a type's name. */
  readonly name: string;
}

const LOCATION = /^(path|query|header|cookie)s?(?: parameters)?$/i;
const BODY = /^(body|payload)$/i;
/** What Fern writes for a body that has no description. */
const EXPECTS = /^This endpoint expects (?:an? )?(.*)\.$/m;

/** The names of headers, as `X-Trace` and `Idempotency-Key`, which a query hardly ever has. */
const HEADER_NAME = /^[xX]-|^[A-Z][A-Za-z\d]*(?:-[A-Za-z\d]+)+$/;

/** Under a translated heading, only their names tell headers from query parameters. */
function locationByNames(
  page: Page,
  { heading }: Section,
  bullets: readonly Bullet[],
): string {
  const areHeaders = bullets.some(({ code }) => HEADER_NAME.test(code ?? ""));
  page.warn(
    heading,
    "ambiguous-page",
    `This heading is not Fern's own. By their names, its fields are ${areHeaders ? "headers" : "query parameters"}.`,
    "Change their `in` if the heading says otherwise.",
  );
  return areHeaders ? "header" : "query";
}

function areInPath(bullets: readonly Bullet[], path: string): boolean {
  return bullets.every(({ code }) => path.includes(`{${code}}`));
}

function readParameters(
  { page, types }: Endpoint,
  section: Section,
  path: string,
  isTranslated: boolean,
): Fields[] {
  const heading = headingOf(page, section);
  const bullets = bulletsOf(page, section.blocks);
  const location =
    LOCATION.exec(heading)?.[1]?.toLowerCase() ??
    (areInPath(bullets, path)
      ? "path"
      : isTranslated && locationByNames(page, section, bullets));
  if (!location || bullets.length === 0) {
    page.skip(section.heading, `The section ${quoted(heading)}`);
    return [];
  }
  const stray = section.blocks.find(({ type }) => type !== "list");
  if (stray) page.skip(stray, "This text");
  return bullets.flatMap((bullet) => {
    if (bullet.kind !== "field") {
      page.skip(bullet.item, "This parameter");
      return [];
    }
    const parameter = compact({
      name: bullet.name,
      in: location,
      required: bullet.required || location === "path" || undefined,
      deprecated: bullet.flags.includes("deprecated") || undefined,
      description: bullet.description,
      schema: types.reader.ofField(bullet),
    });
    return [page.mark(parameter, bullet.item)];
  });
}

function bodySchemaOf(
  { page, types, name }: Endpoint,
  { heading, blocks }: Section,
  expected: string | undefined,
): Fields {
  const bullets = bulletsOf(page, blocks);
  if (expected !== undefined && (types.has(expected) || bullets.length === 0))
    return types.reader.ofPhrase(expected, [], heading);
  // The fields under "a list of objects" are those of an item.
  const container = CONTAINER.exec(expected ?? "")?.[0];
  if (container && bullets[0]?.kind !== "plain")
    return types.reader.ofPhrase(`${container}object`, bullets, heading);
  if (bullets.length === 0) page.skip(heading, "The schema of this body");
  const schema = types.reader.ofList(bullets);
  return expected !== undefined &&
    expected !== "object" &&
    !expected.includes(" ")
    ? types.nameBody(schema, expected)
    : types.nameBody(schema, `${name}Request`, "request");
}

export function readRequest(
  endpoint: Endpoint,
  { request: sections, isTranslated }: Outline,
  path: string,
  contentType: string | undefined,
): { parameters: Fields[]; requestBody: Fields | undefined } {
  const { page } = endpoint;
  const parameters: Fields[] = [];
  const content = new Map<string, Fields>();
  let description: string | undefined;
  // The request line says whether there is a body, and its section comes last.
  const isUnnamedBody = (section: Section): boolean =>
    isTranslated &&
    contentType !== undefined &&
    section === sections.at(-1) &&
    !areInPath(bulletsOf(page, section.blocks), path);
  for (const section of sections) {
    const heading = headingOf(page, section);
    const named = MEDIA_TYPE.exec(heading)?.[1];
    if (!named && !BODY.test(heading) && !isUnnamedBody(section)) {
      parameters.push(...readParameters(endpoint, section, path, isTranslated));
      continue;
    }
    const prose = proseOf(page, section.blocks) ?? "";
    const expected = EXPECTS.exec(unescaped(prose))?.[1];
    description ??= prose.replace(EXPECTS, "").trim() || undefined;
    const isBinary = expected?.startsWith("binary data") ?? false;
    const mediaType =
      named ??
      contentType ??
      (isBinary ? "application/octet-stream" : JSON_TYPE);
    const schema =
      isBinary || isBytes(mediaType)
        ? { ...BINARY }
        : bodySchemaOf(endpoint, section, expected);
    content.set(mediaType, page.mark({ schema }, section.heading));
  }
  // Fern leaves out the section of a body that has no fields.
  if (content.size === 0 && contentType)
    content.set(contentType, {
      schema: isBytes(contentType) ? { ...BINARY } : {},
    });
  const requestBody =
    content.size > 0
      ? compact({
          description,
          required: true,
          content: Object.fromEntries(content),
        })
      : undefined;
  return { parameters, requestBody };
}

function isBytes(mediaType: string): boolean {
  return /^(application\/(octet-stream|pdf|zip)|(audio|image|video)\/)/.test(
    mediaType,
  );
}
