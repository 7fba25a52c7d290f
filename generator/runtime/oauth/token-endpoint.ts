import { CallError } from "../client/call-error.js";
import { own } from "../wire/members.js";
import type { Location } from "./location.js";
import { discover, requestToken, type TokenRequest } from "./send.js";
import type { ClientAuthentication, GrantOptions, Token } from "./types.js";

/** What servers say when they look for the client in the body and do not find it. */
const CLIENT_ERRORS: readonly unknown[] = [
  "invalid_client",
  "invalid_request",
  "unauthorized_client",
];

/** The OAuth error of a failure. A 401 that names none is about the client. */
function oauthErrorOf(error: unknown): unknown {
  if (!(error instanceof CallError) || error.kind !== "http") return undefined;
  const named = own(Object(error.json), "error");
  return named ?? (error.status === 401 ? "invalid_client" : undefined);
}

function refusesClient(error: unknown): boolean {
  const isUnauthorized = error instanceof CallError && error.status === 401;
  return isUnauthorized || CLIENT_ERRORS.includes(oauthErrorOf(error));
}

/** A token endpoint. It remembers what it has found out: its URL, and where it takes the client's secret. */
export class TokenEndpoint {
  private readonly name: string;
  private readonly options: GrantOptions;
  private url: URL | undefined;
  private authentication: ClientAuthentication | undefined;

  constructor(name: string, options: GrantOptions) {
    this.name = name;
    this.options = options;
    // A public client has no secret, and names itself in the body.
    this.authentication = options.clientSecret
      ? options.clientAuthentication
      : "body";
  }

  async request(
    { url, isMetadata, client }: Location,
    fields: TokenRequest["fields"],
  ): Promise<Token> {
    const target = (this.url ??= isMetadata
      ? await discover(client, url, this.name)
      : url);
    const send = async (way: ClientAuthentication): Promise<Token> => {
      const token = await requestToken(
        client,
        target,
        this.requestBy(way, fields),
      );
      this.authentication = way;
      return token;
    };
    if (this.authentication) return send(this.authentication);
    return send("basic").catch((first) => {
      if (!refusesClient(first)) throw first;
      return send("body").catch((second) => {
        // A server that knows no client in the body has said what is wrong in its first answer.
        throw oauthErrorOf(second) === "invalid_client" ? first : second;
      });
    });
  }

  private requestBy(
    way: ClientAuthentication,
    grant: TokenRequest["fields"],
  ): TokenRequest {
    const { name } = this;
    const { clientId, clientSecret, parameters } = this.options;
    const fields = { ...grant, ...parameters };
    if (way === "basic")
      return { name, fields, login: [clientId, clientSecret!] };
    const identity = {
      client_id: clientId,
      client_secret: clientSecret || undefined,
    };
    return { name, fields: { ...fields, ...identity } };
  }
}
