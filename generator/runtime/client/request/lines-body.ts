import { encodedBy, type Codec } from "../../checks/codec.js";
import { bodyStep } from "./bodies.js";
import { closeIterable } from "../transport/byte-source.js";
import { refuse } from "../call-error.js";
import type { Step } from "../operation.js";
import { toJson } from "../../wire/to-json.js";
import { uploadStream } from "../transport/uploads.js";
import { framedJson } from "../../wire/media-types.js";

/** JSON Lines. An array is sent whole, and can be retried. An async iterable is sent as it yields, once. */
export function linesBody(mediaType: string, codec?: Codec): Step {
  const lineOf = (item: unknown): string =>
    framedJson(toJson(encodedBy(codec, item)), mediaType);
  return bodyStep((body, request) => {
    if (Array.isArray(body)) {
      return { content: body.map(lineOf).join(""), mediaType };
    }
    if (!(Symbol.asyncIterator in Object(body))) {
      refuse("an array or an async iterable", "body");
    }
    const items = body as AsyncIterable<unknown>;
    const iterator = items[Symbol.asyncIterator]();
    const encoder = new TextEncoder();
    const content = uploadStream(request, {
      async read() {
        const { done, value } = await iterator.next();
        return done ? undefined : encoder.encode(lineOf(value));
      },
      close: () => closeIterable(items, iterator),
    });
    return { content, mediaType };
  });
}
