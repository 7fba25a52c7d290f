// Which URL a token comes from.
import { refuse } from "../client/call-error.js";
import type { Client, CredentialContext } from "../client/call-types.js";
import type { CallerContext } from "../client/request/credentials.js";
import { own } from "../wire/members.js";
import { isHttp, parseUrl } from "../client/transport/transport.js";
import type { SchemeUrls, Urls } from "./types.js";

/** A token endpoint, or the metadata that names one, and the client that is to ask it. */
export interface Location {
  readonly url: URL;
  readonly isMetadata: boolean;
  readonly client: Client | undefined;
}

/** A bearer scheme beside the only OAuth scheme takes the same tokens. */
function urlsOf(schemes: SchemeUrls, name = ""): Urls | undefined {
  const all = Object.values(schemes);
  return (
    (own(schemes, name) as Urls | undefined) ??
    (all.length === 1 ? all[0] : undefined)
  );
}

/** `given` is the option `tokenUrl`. A program may call a token source itself, and there is then no client. */
export function locate(
  context: CredentialContext,
  given: string | undefined,
  schemes: SchemeUrls,
  field: "tokenUrl" | "refreshUrl",
): Location {
  const { request, scheme } = (context as Partial<CallerContext>).caller ?? {};
  const urls = urlsOf(schemes, scheme?.name);
  const endpoint = given ?? urls?.[field];
  const text = endpoint ?? urls?.discoveryUrl;
  if (text === undefined)
    refuse("a tokenUrl, since the spec has none for this scheme");
  if (text.includes("{")) refuse("a tokenUrl without {variables}");
  const client = request?.client;
  // An operation's own server, such as one for uploads, is not to get the client's secret.
  const server = parseUrl(
    client?.baseUrl ?? client?.apiServerUrl ?? client?.serverUrl ?? "",
    request?.origin,
  );
  const url = parseUrl(text, server);
  if (!url || !isHttp(url))
    refuse("an http(s) tokenUrl, with no user name or password");
  return { url, isMetadata: endpoint === undefined, client };
}
