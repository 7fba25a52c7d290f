import type { DecodedRequest } from "./decode.js";
import type { Endpoint } from "../endpoint.js";
import { contentFor } from "../negotiation.js";
import { redactInput } from "../redaction.js";

/** A valid request with only what the spec declares, and with its defaults. */
export function declaredIn(
  decoded: DecodedRequest,
  { groups = {}, body }: Endpoint,
): DecodedRequest {
  for (const name of Object.keys(groups) as (keyof typeof groups)[]) {
    const values = redactInput(decoded[name], groups[name]);
    // In place, since a group hides the inherited `valueOf` where that is the name of an absent parameter.
    Object.defineProperties(
      decoded[name],
      Object.getOwnPropertyDescriptors(values),
    );
  }
  const given =
    body?.default && decoded.contentType === undefined
      ? {
          ...decoded,
          body: body.default(),
          contentType: body.contents[0]!.mediaType,
        }
      : decoded;
  const { contentType } = given;
  const content =
    body && contentType ? contentFor(body.contents, contentType) : undefined;
  return { ...given, body: redactInput(given.body, content?.redaction) };
}
