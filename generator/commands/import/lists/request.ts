import { quoted } from "../../../diagnostics/printable.js";
import { JSON_TYPE } from "../../../spec/lower/media-types.js";
import { compact, type Fields } from "../fragment.js";
import type { Page, Section } from "../page.js";
import { bulletsOf, proseOf, unescaped } from "./bullets.js";
import { BINARY } from "../json-schema.js";
import { MEDIA_TYPE } from "./outline.js";
import { headingOf, type Types } from "./types.js";

/** What the readers of an endpoint's sections share. */
export interface Endpoint {
  readonly page: Page;
  readonly types: Types;
  /** The operation's id as the start of a type's name. */
  readonly name: string;
}

const LOCATION = /^(path|query|header|cookie)s?(?: parameters)?$/i;
/** What Fern writes for a body that has no description. */
const EXPECTS = /^This endpoint expects (?:an? )?(.*)\.$/m;

function readParameters(
  { page, types }: Endpoint,
  section: Section,
  path: string,
): Fields[] {
  const heading = headingOf(page, section);
  const bullets = bulletsOf(page, section.blocks);
  const areInPath = bullets.every(({ code }) => path.includes(`{${code}}`));
  const location =
    LOCATION.exec(heading)?.[1]?.toLowerCase() ?? (areInPath && "path");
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
  sections: readonly Section[],
  path: string,
  contentType: string | undefined,
): { parameters: Fields[]; requestBody: Fields | undefined } {
  const { page } = endpoint;
  const parameters: Fields[] = [];
  const content = new Map<string, Fields>();
  let description: string | undefined;
  for (const section of sections) {
    const heading = headingOf(page, section);
    const named = MEDIA_TYPE.exec(heading)?.[1];
    if (!named && !/^(body|payload)$/i.test(heading)) {
      parameters.push(...readParameters(endpoint, section, path));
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
