// From a sighting to the changes that it calls for: a status or a media type to declare, or a schema to loosen.
import type { ApiResponse, Content } from "../../../../model/api.js";
import { responseFor } from "../../../../plan/outcomes.js";
import type { OperationPlan, Plan } from "../../../../plan/plan.js";
import { declaredTypeFor } from "../../../../runtime/client/response/by-type.js";
import type { SpecNode } from "../../../../spec/load/node.js";
import { setMember } from "../../../../spec/load/parsed.js";
import type { Spec } from "../../../../spec/load/spec.js";
import { formatOf, mediaTypesOf } from "../../../../spec/lower/body-formats.js";
import type { Sighting } from "../sightings.js";
import { schemaFor } from "./alternatives.js";
import { isRoundedInteger } from "./rules.js";
import { bodyChanges, isMendable } from "./body.js";
import { fieldsOf, nameOf, type Change, type Fields } from "./change.js";
import { stillRefuses } from "./probe.js";
import {
  isJsonType,
  isStreamType,
} from "../../../../runtime/wire/media-types.js";

/** The changes, which are none where the spec already allows what was seen; or why no change can. */
export type Remedy = Change[] | { readonly reason: string };

export const NO_CHANGE_FOUND =
  "no change was found that makes the schema take it";

const ADDED = "Seen in the server's answers.";

function contentFor(
  { contents }: ApiResponse,
  mediaType: string | undefined,
): Content | undefined {
  const declared = declaredTypeFor(
    contents.map((content) => content.mediaType),
    contents
      .filter(({ format }) => format === "bytes")
      .map((content) => content.mediaType),
    new Headers(mediaType ? { "content-type": mediaType } : {}),
  );
  return contents.find((content) => content.mediaType === declared);
}

/** All that is known of a new body is its type. */
function mediaTypeObjectFor(
  mediaType: string,
  { issue }: Sighting,
  { version }: Spec,
): Fields {
  const { received } = issue;
  const format = formatOf(mediaType, "any", "response");
  if (format === "text") return { schema: { type: "string" } };
  if (format === "bytes")
    return {
      schema: { type: version === "2.0" ? "file" : "string", format: "binary" },
    };
  const isKnown = format === "json" && received !== "undefined";
  return isKnown ? { schema: schemaFor({ type: received }, version) } : {};
}

/** Swagger 2.0 lists media types on the operation, which otherwise inherits the document's. */
function addToProduces(
  operation: SpecNode,
  mediaType: string,
  spec: Spec,
): void {
  const own = operation.get("produces");
  const listed = (own.exists ? own : spec.root.get("produces"))
    .items()
    .map(({ text }) => text);
  const types = listed.length > 0 ? listed : ["application/json"];
  if (!types.includes(mediaType))
    fieldsOf(operation)["produces"] = [...types, mediaType];
}

function referenceTo(node: SpecNode): Fields {
  return { $ref: `#${encodeURI(node.pointer).replaceAll("#", "%23")}` };
}

function declareStatus(
  operation: OperationPlan,
  sighting: Sighting,
  spec: Spec,
): Change[] {
  const {
    status,
    contentType = "application/json",
    issue,
    hasOwnBody,
  } = sighting;
  const node = spec.nodeAt(operation.at);
  const first = node
    .get("responses")
    .get(String(operation.successes[0]!.status));
  const fallback = node.get("responses").get("default");
  const hasBody = issue.received !== "undefined";
  const isLikeFirst =
    !hasOwnBody &&
    first.exists &&
    contentFor(operation.successes[0]!, contentType);

  const apply = (): void => {
    const responses = (fieldsOf(node)["responses"] ??= {}) as Fields;
    if (Object.hasOwn(responses, status)) return;
    // Until now `default` described the success too, and other successes must not lose it.
    if (!first.exists && fallback.exists) {
      responses[spec.version === "2.0" ? "200" : "2XX"] ??=
        referenceTo(fallback);
    }
    const body = mediaTypeObjectFor(contentType, sighting, spec);
    if (!hasBody) responses[status] = { description: ADDED };
    else if (isLikeFirst) responses[status] = referenceTo(first);
    else if (spec.version !== "2.0")
      responses[status] = {
        description: ADDED,
        content: { [contentType]: body },
      };
    else {
      responses[status] = { description: ADDED, ...body };
      addToProduces(node, contentType, spec);
    }
  };
  const body = hasBody ? `with ${contentType}` : "with no body";
  return [
    { node, summary: `${nameOf(node)} may answer ${status} ${body}`, apply },
  ];
}

function declareMediaType(
  operation: OperationPlan,
  response: ApiResponse,
  sighting: Sighting,
  spec: Spec,
): Remedy {
  const mediaType = sighting.contentType!;
  if (!response.at) return declareStatus(operation, sighting, spec);
  const node = spec.nodeAt(response.at);
  const summary = `${nameOf(node)} may come as ${mediaType}`;
  if (spec.version !== "2.0") {
    const json = node
      .get("content")
      .members()
      .find(({ key }) => isJsonType(key))
      ?.get("schema");
    // The JSON itself under a wrong label keeps its schema.
    const isMislabelled =
      json?.exists &&
      mediaType === "text/plain" &&
      ["object", "array"].includes(sighting.issue.received);
    const apply = (): void => {
      const content = (fieldsOf(node)["content"] ??= {}) as Fields;
      if (!Object.hasOwn(content, mediaType))
        setMember(
          content,
          mediaType,
          isMislabelled
            ? { schema: referenceTo(json) }
            : mediaTypeObjectFor(mediaType, sighting, spec),
        );
    };
    return [{ node, summary, apply }];
  }
  const isText = response.contents.some(({ format }) => format !== "json");
  if (!isText && !isJsonType(mediaType)) {
    return {
      reason: "Swagger 2.0 gives a response one schema for all its media types",
    };
  }
  const holder = spec.nodeAt(operation.at);
  return [
    {
      node: holder,
      summary,
      apply: () => addToProduces(holder, mediaType, spec),
    },
  ];
}

function whyUnmendable({ issue }: Sighting): string | undefined {
  if (issue.keyword === "contentMediaType") return "the body is not valid JSON";
  if (issue.keyword === "contentEncoding")
    return "the body is not in its charset";
  if (issue.keyword === "format" && issue.limit === "decimal")
    return 'a number would lose digits of it, so give "decimal" a type in the option scalars';
  if (issue.keyword === "scalar")
    return "the decode of its scalar throws at it, which no spec can change";
  return isMendable(issue)
    ? undefined
    : "no change to a schema is known for it";
}

export function remedyFor(
  written: Sighting,
  plan: Plan,
  operation: OperationPlan,
): Remedy {
  const { spec } = plan;
  const sighting = {
    ...written,
    contentType: mediaTypesOf(written.contentType ?? "")[0],
  };
  const { status, contentType, issue } = sighting;
  const response = responseFor(operation.responses, status);
  if (!response) return declareStatus(operation, sighting, spec);
  if (response.contents[0]?.allowsAnyBody) return [];
  if (response.contents.length === 0) {
    const isKnownEmpty = issue.received === "undefined";
    return isKnownEmpty
      ? []
      : { reason: `status ${status} is declared with no body` };
  }
  // A stream of an undeclared type is never read, and an error event may have no data. Neither is an empty body.
  const isStream =
    issue.keyword !== "required" && isStreamType(contentType ?? "");
  if (issue.path.length === 0 && issue.received === "undefined" && !isStream) {
    if (response.status !== status)
      return declareStatus(operation, sighting, spec);
    return {
      reason: "OpenAPI cannot say that the body of one status is optional",
    };
  }
  const content = contentFor(response, contentType);
  if (!content) return declareMediaType(operation, response, sighting, spec);
  if (issue.keyword === "status" || issue.keyword === "contentType") {
    // It is declared by now, which leaves the type of its body.
    return content.format === "json"
      ? bodyChanges(content, { ...issue, keyword: "type" }, plan)
      : [];
  }
  const reason = whyUnmendable(sighting);
  if (reason) return { reason };
  const changes = bodyChanges(content, issue, plan);
  if (changes.length === 0 && isRoundedInteger(issue))
    return {
      reason:
        'the integer is too large for a number, so generate with int64: "bigint"',
    };
  const isRefused =
    changes.length === 0 &&
    stillRefuses(content.schema, issue, plan.api.definitions);
  return isRefused ? { reason: NO_CHANGE_FOUND } : changes;
}
