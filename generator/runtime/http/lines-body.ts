import { bodyStep } from "./bodies.js";
import { refuse } from "./call-error.js";
import type { Step } from "./operation.js";
import { toJson } from "./to-json.js";

/** JSON Lines. An array is sent whole, and can be retried. An async iterable is sent as it yields, once. */
export function linesBody(mediaType: string): Step {
  const prefix = mediaType.endsWith("json-seq") ? "\x1e" : "";
  const write = (item: unknown): string => `${prefix}${toJson(item)}\n`;
  return bodyStep((body, request) => {
    if (Array.isArray(body)) return [body.map(write).join(""), mediaType];
    if (!(Symbol.asyncIterator in Object(body))) {
      refuse("an array or an async iterable", "body");
    }
    const items = (body as AsyncIterable<unknown>)[Symbol.asyncIterator]();
    request.once = true;
    const stream = new ReadableStream<Uint8Array>({
      async pull(controller) {
        const { done, value } = await items.next();
        if (done) controller.close();
        else controller.enqueue(new TextEncoder().encode(write(value)));
      },
      async cancel() {
        await items.return?.();
      },
    });
    return [stream, mediaType];
  });
}
