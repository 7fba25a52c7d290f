// Fern's list form: an endpoint as headings and bullets.
import type { RootContent } from "mdast";
import { toString } from "mdast-util-to-string";
import { camelCase, pascalCase, wordsOf } from "../../../../support/words.js";
import { compact, type Fragment } from "../fragment.js";
import { isFitForId } from "../names.js";
import { startOf, type Page } from "../page.js";
import type { RequestLine } from "../request-line.js";
import { locate, readAuthentication, readServers } from "./access.js";
import { addExamples } from "./examples.js";
import { outlineOf } from "./outline.js";
import { readRequest } from "./request.js";
import { readResponses } from "./responses.js";
import { Types } from "./types.js";
import { unlessEmpty } from "../../../../support/collections.js";

/** The page's URL ends in a group and a slug, as in `/pets/list-pets`, whatever the language of its text. */
function namesOf(
  reference: string | undefined,
  title: string,
  route: string,
): { operationId: string; tag: string | undefined } {
  const steps = (reference ?? "").split(/[?#]/)[0]!.split("/").slice(3);
  const [slug = "", parent = ""] = steps.filter(Boolean).reverse();
  const group = /^(api-?)?(reference|docs|endpoints?)$|%/.test(parent)
    ? ""
    : parent;
  const candidates = [
    wordsOf(slug).length > 1 ? slug : "",
    title,
    slug && `${slug} ${group}`,
  ];
  return {
    operationId: camelCase(candidates.find(isFitForId) ?? route),
    tag: group || undefined,
  };
}

/** `blocks` begin with the request line. */
export function readListForm(
  page: Page,
  title: RootContent | undefined,
  { method, url, contentType }: RequestLine,
  blocks: readonly RootContent[],
): Fragment[] {
  const line = blocks[0]!;
  const channel = blocks.find(
    (block) => block.type === "code" && /^asyncapi:/.test(block.value),
  );
  if (channel) {
    page.skip(channel, "A WebSocket channel");
    return [];
  }
  const outline = outlineOf(page, blocks.slice(1));
  const listed = readServers(page, outline.servers);
  const { path, servers } = locate(page, url ?? "", listed, line);
  const { schemes, security } = readAuthentication(
    page,
    outline.authentication,
  );
  const summary = title ? toString(title) : "";
  const { operationId, tag } = namesOf(
    outline.reference,
    summary,
    `${method} ${path}`,
  );

  const types = new Types(page, outline.types);
  const endpoint = { page, types, name: pascalCase(operationId) };
  const { parameters, requestBody } = readRequest(
    endpoint,
    outline,
    path,
    contentType,
  );
  const responses = readResponses(endpoint, outline.responses);
  if (!Object.keys(responses).some((status) => /^[23]/.test(status))) {
    responses["2XX"] = { description: "Success" };
    if (url) {
      page.warn(
        line,
        "incomplete-page",
        "The page shows no successful response, so the spec has `2XX` without a body.",
        "Write the status and the body into the spec if you know them.",
      );
    }
  }
  addExamples(page, outline.examples, requestBody, responses);

  const operation = compact({
    operationId,
    tags: tag && [tag],
    summary: summary || undefined,
    description: outline.description,
    parameters: unlessEmpty(parameters),
    requestBody,
    responses,
  });
  const item = { [method]: page.mark(operation, line) };
  const document = compact({
    openapi: "3.1.0",
    servers: unlessEmpty(servers),
    security: unlessEmpty(security),
    ...(url
      ? { paths: { [path]: item } }
      : { webhooks: { [operationId]: item } }),
    components: {
      securitySchemes: schemes,
      schemas: Object.fromEntries(types.schemas),
    },
  });
  return [
    {
      page,
      form: "lists",
      offset: startOf(line),
      document,
      url,
      unnamed: types.unnamed,
    },
  ];
}
