import { STATUS_CODES } from "node:http";
import type { Nodes } from "mdast";
import { quoted } from "../../../../support/diagnostics/printable.js";
import { append } from "../../../../support/collections.js";
import { JSON_TYPE } from "../../../../spec/lower/body-formats.js";
import { pascalCase } from "../../../../support/words.js";
import { compact, type Fields } from "../fragment.js";
import type { Section } from "../page.js";
import { bulletsOf, proseOf, type Bullet } from "./bullets.js";
import { BINARY, unionOf } from "../json-schema.js";
import { MEDIA_TYPE, STATUS } from "./outline.js";
import type { Endpoint } from "./request.js";
import { headingOf } from "./types.js";

const BYTES = "application/octet-stream";
const EVENTS = "text/event-stream";
const LINES = "application/x-ndjson";

/** Fern writes the same words for every stream, so only the description can tell how it is framed. */
function streamContent(
  { page }: Endpoint,
  schema: Fields,
  description: string,
  at: Nodes,
): Fields {
  if (/server[- ]sent events?|\bSSE\b|event-stream/i.test(description))
    return { [EVENTS]: { schema } };
  if (/\bndjson\b|\bjsonl\b|JSON lines|newline-delimited/i.test(description))
    return { [LINES]: { schema } };
  const isText = schema.type === "string";
  page.warn(
    at,
    "ambiguous-page",
    `The page does not give the media type of this stream. The spec ${isText ? "takes it as bytes" : "allows server-sent events and JSON lines"}.`,
    "Put the media type that the server sends under `content`.",
  );
  return isText
    ? { [BYTES]: { schema: { ...BINARY } } }
    : { [EVENTS]: { schema }, [LINES]: { schema: structuredClone(schema) } };
}

function contentOf(
  endpoint: Endpoint,
  status: string,
  sections: readonly Section[],
  description: string,
): Fields | undefined {
  const { page, types, name } = endpoint;
  const lists = sections.map(({ blocks }) => bulletsOf(page, blocks));
  const [first, ...others]: Bullet[] = lists.flat();
  if (!first) return undefined;
  const mediaType = MEDIA_TYPE.exec(headingOf(page, sections[0]!))?.[1];
  if (/^File download\.?$/.test(first.text))
    return { [mediaType ?? BYTES]: { schema: { ...BINARY } } };

  const streamed = /^Streaming response of `(.+)`\.?$/.exec(first.text)?.[1];
  if (streamed !== undefined) {
    // The bullets of a stream's items stand beside this one.
    const bullets = [...first.children, ...others];
    const item = types.reader.ofPhrase(streamed, bullets, first.item);
    const schema = types.nameBody(item, `${name}Event`, "response");
    return mediaType
      ? { [mediaType]: { schema } }
      : streamContent(endpoint, schema, description, first.item);
  }

  const body = unionOf(lists.map((bullets) => types.reader.ofList(bullets)));
  const reason = pascalCase(STATUS_CODES[status] ?? `Status ${status}`);
  const schema = /^[45]/.test(status)
    ? types.nameBody(body, `${reason.replace(/Error$/, "")}Error`, "error")
    : types.nameBody(body, `${name}Response`, "response");
  return { [mediaType ?? JSON_TYPE]: { schema } };
}

export function readResponses(
  endpoint: Endpoint,
  sections: readonly Section[],
): Fields {
  const { page } = endpoint;
  // An endpoint may have several errors of one status.
  const byStatus = new Map<string, Section[]>();
  for (const section of sections) {
    const heading = headingOf(page, section);
    const status = STATUS.exec(heading)?.[1];
    if (status) append(byStatus, status, section);
    else page.skip(section.heading, `The response ${quoted(heading)}`);
  }
  const responses = [...byStatus].map(([status, group]) => {
    const description =
      proseOf(
        page,
        group.flatMap(({ blocks }) => blocks),
      ) ??
      STATUS_CODES[status] ??
      "";
    const content = contentOf(endpoint, status, group, description);
    return [
      status,
      page.mark(compact({ description, content }), group[0]!.heading),
    ];
  });
  return Object.fromEntries(responses);
}
