// Joins an endpoint with what the options say of it.
import { DEFAULT_MAX_BODY_BYTES } from "./request/body-bytes.js";
import type { DecodedRequest } from "./request/decode.js";
import type { Endpoint } from "./endpoint.js";
import type { Reply } from "./response/reply.js";
import type { CallersByScheme } from "./security.js";
import type { AnyHandlerOptions } from "./types.js";
import type { LimitedEndpoint } from "./uploads/upload.js";
import { checkedLimit } from "./limits.js";

export interface Input extends DecodedRequest {
  readonly auth: CallersByScheme;
  readonly request: Request;
}

export interface Route extends LimitedEndpoint {
  /** Absent where the fallback answers. */
  readonly handle:
    | ((
        input: Input & { readonly context: unknown },
      ) => Reply | Response | Promise<Reply | Response>)
    | undefined;
}

export function routeOf(endpoint: Endpoint, options: AnyHandlerOptions): Route {
  const {
    operations,
    fallback,
    streams = {},
    maxBodyBytes = DEFAULT_MAX_BODY_BYTES,
  } = options;
  const { name } = endpoint;
  // The operations may be the methods of a class, but what every object inherits is none of them.
  const member: unknown = Reflect.get(operations, name);
  const isWritten =
    typeof member === "function" && member !== Reflect.get({}, name);
  if (!isWritten && !fallback) {
    throw new TypeError(
      `\`operations\` has no function for ${name}. Write one, or give a \`fallback\`.`,
    );
  }
  const limit =
    typeof maxBodyBytes === "function"
      ? maxBodyBytes(name as never)
      : maxBodyBytes;
  return {
    ...endpoint,
    handle: isWritten ? member.bind(operations) : undefined,
    maxBodyBytes: checkedLimit("maxBodyBytes", limit),
    maxStreamBytes:
      isWritten && Object.hasOwn(streams, name)
        ? checkedLimit(`streams.${name}`, streams[name]!)
        : undefined,
  };
}
