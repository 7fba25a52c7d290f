import type { IncomingMessage } from "node:http";

/** Hosts that no public site can have. Any other page could read a private spec's examples from the server. */
const LOCAL_HOSTS = [
  /(^|\.)(localhost|local|internal|test|example)$/,
  /^(127\.\d+|10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01]))\.\d+\.\d+$/,
  /^(\[::1\]|0\.0\.0\.0)$/,
];

/** Whether a page at this origin may call the server. `others` are the origins that the user allows. */
export function isAllowed(origin: string, others: readonly string[]): boolean {
  if (others.includes(origin) || others.includes("*")) return true;
  const host = URL.canParse(origin) ? new URL(origin).hostname : "";
  return LOCAL_HOSTS.some((pattern) => pattern.test(host));
}

export function preflight({
  method,
  headers,
}: IncomingMessage): Response | undefined {
  const asked = headers["access-control-request-method"];
  if (method !== "OPTIONS" || asked === undefined) return undefined;
  return new Response(null, {
    status: 204,
    headers: {
      "access-control-allow-methods": asked,
      "access-control-allow-headers":
        headers["access-control-request-headers"] ?? "",
      "access-control-max-age": "600",
    },
  });
}

/** Names the origin and the headers, since a browser takes no `*` where a request has cookies. */
export function corsHeaders(
  origin: string | undefined,
  response: Response,
): Record<string, string> {
  if (origin === undefined) return { "access-control-allow-origin": "*" };
  return {
    "access-control-allow-origin": origin,
    "access-control-allow-credentials": "true",
    "access-control-expose-headers": [...response.headers.keys()].join(", "),
  };
}
