import type { CredentialContext } from "../client/call-types.js";

/** A credential function that keeps its tokens. Make it once, and share it. */
export type TokenSource = (context: CredentialContext) => Promise<string>;

export type ClientAuthentication = "basic" | "body";

export interface GrantOptions {
  readonly clientId: string;
  readonly clientSecret?: string | undefined;
  /** Used instead of the spec's. */
  readonly tokenUrl?: string | undefined;
  /** Where the secret goes. By default it goes by Basic, and in the body if the server refuses that. */
  readonly clientAuthentication?: ClientAuthentication | undefined;
  /** More fields for each token request, such as `audience` or `resource`. */
  readonly parameters?: Readonly<Record<string, string>> | undefined;
}

export interface ClientCredentialsOptions extends GrantOptions {
  readonly clientSecret: string;
  /** Asked for on behalf of every call. By default, each call gets those that the spec asks of its operation. */
  readonly scopes?: readonly string[] | undefined;
}

export interface RefreshTokenOptions extends GrantOptions {
  readonly refreshToken: string;
  /** Gets each new refresh token, to store in place of the old one. Calls wait for it, and fail if it throws. */
  readonly onRefresh?: ((refreshToken: string) => unknown) | undefined;
  /** Narrows the access tokens. By default they have all the scopes that the user granted. */
  readonly scopes?: readonly string[] | undefined;
}

/** What the spec says of one scheme. A URL may be relative to the server's. */
export interface Urls {
  readonly tokenUrl?: string;
  readonly refreshUrl?: string;
  readonly discoveryUrl?: string;
}

/** By the name of the scheme. */
export type SchemeUrls = Readonly<Record<string, Urls>>;

export interface Token {
  readonly accessToken: string;
  readonly refreshToken: string | undefined;
  /** In seconds; `Infinity` where the server does not say. */
  readonly expiresIn: number;
}
