// The grants of RFC 6749 that need no user: client credentials (section 4.4) and refreshing (section 6).
import { refuseMissing } from "../client/call-error.js";
import { locate } from "./location.js";
import { TokenCache } from "./token-cache.js";
import { TokenEndpoint } from "./token-endpoint.js";
import type {
  ClientCredentialsOptions,
  RefreshTokenOptions,
  SchemeUrls,
  TokenSource,
} from "./types.js";

/** An environment variable that is not set would otherwise be sent as "undefined". */
function requireTexts(options: Readonly<Record<string, unknown>>): void {
  for (const [name, value] of Object.entries(options)) {
    if (typeof value !== "string" || value === "") refuseMissing(`a ${name}`);
  }
}

function scopeOf(scopes: readonly string[] = []): string | undefined {
  return [...new Set(scopes)].sort().join(" ") || undefined;
}

/** Gives the value for a key, which `create` makes the first time. */
function keyed<Value>(create: () => Value): (key: string) => Value {
  const values = new Map<string, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, create());
    return values.get(key)!;
  };
}

export function clientCredentialsGrant(
  options: ClientCredentialsOptions,
  schemes: SchemeUrls,
): TokenSource {
  const { clientId, clientSecret, tokenUrl } = options;
  const endpointAt = keyed(
    () => new TokenEndpoint("clientCredentials", options),
  );
  const cacheOf = keyed(() => new TokenCache());
  return async (context) => {
    requireTexts({ clientId, clientSecret });
    const location = locate(context, tokenUrl, schemes, "tokenUrl");
    const { href } = location.url;
    const scope = scopeOf(options.scopes ?? context.scopes);
    return cacheOf(`${href} ${scope ?? ""}`).get(context.rejected, () =>
      endpointAt(href).request(location, {
        grant_type: "client_credentials",
        scope,
      }),
    );
  };
}

export function refreshTokenGrant(
  options: RefreshTokenOptions,
  schemes: SchemeUrls,
): TokenSource {
  const { clientId, tokenUrl, onRefresh, scopes } = options;
  // One of each, since a refresh token that is used twice may be revoked.
  const endpoint = new TokenEndpoint("refreshToken", options);
  const cache = new TokenCache();
  let { refreshToken } = options;
  let stored = refreshToken;
  return async (context) => {
    requireTexts({ clientId, refreshToken });
    const location = locate(context, tokenUrl, schemes, "refreshUrl");
    return cache.get(context.rejected, async () => {
      const token = await endpoint.request(location, {
        grant_type: "refresh_token",
        refresh_token: refreshToken,
        scope: scopeOf(scopes),
      });
      refreshToken = token.refreshToken ?? refreshToken;
      if (refreshToken !== stored) await onRefresh?.(refreshToken);
      stored = refreshToken;
      return token;
    });
  };
}
