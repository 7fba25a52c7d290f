import type { Endpoint, Requirement, Scheme, Schemes } from "./endpoint.js";
import { isResponse } from "./response/responses.js";
import { formDecode, verbatim } from "./parameters/percent-encoding.js";
import { Refusal } from "./refusal.js";
import type { RequestHead } from "./request/request-head.js";
import { fromBase64 } from "./request/body-bytes.js";

export interface AuthContext {
  /** What the operation asks of this credential. The handler refuses a caller whose `scopes` lack any of them. */
  readonly scopes: readonly string[];
  /** The name of the operation's function. */
  readonly operation: string;
  /** Its body is still unread. */
  readonly request: Request;
}

export interface BasicLogin {
  readonly username: string;
  readonly password: string;
}

/** What a caller must have, where an operation asks for scopes. */
export interface Scoped {
  /** All that the credential grants. */
  readonly scopes: readonly string[];
}

type Verdict<Caller> = Caller | Response | undefined | null | false;

/** Gives who is calling. `undefined` or another falsy value but 0 refuses with a 401, and a `Response` refuses with that. */
export type Authenticate<Credential, Caller> = (
  credential: Credential,
  context: AuthContext,
) => Verdict<Caller> | Promise<Verdict<Caller>>;

type AuthFunctions = Readonly<
  Record<string, Authenticate<never, unknown> | undefined>
>;

/** Who is calling, by the name of each scheme that accepted them. */
export type CallersByScheme = Record<string, unknown>;

/** What follows the scheme's word in `Authorization`. */
function authorization(head: RequestHead, word: string): string | undefined {
  const header = head.header("authorization") ?? "";
  const prefix = `${word.toLowerCase()} `;
  if (!header.toLowerCase().startsWith(prefix)) return undefined;
  return header.slice(prefix.length).trim();
}

/** `null` where the text is not `username:password` in base64. */
function basicLogin(encoded: string): BasicLogin | null {
  const text = new TextDecoder().decode(fromBase64(encoded));
  const [username = "", ...rest] = text.split(":");
  return rest.length > 0 ? { username, password: rest.join(":") } : null;
}

function apiKey(
  scheme: Extract<Scheme, { kind: "apiKey" }>,
  head: RequestHead,
): string | undefined {
  if (scheme.in === "header") return head.header(scheme.parameter);
  const isInQuery = scheme.in === "query";
  const pairs = isInQuery ? head.queryPairs : head.cookiePairs;
  const sent = pairs.find(([name]) => name === scheme.parameter)?.[1];
  return sent && (isInQuery ? formDecode : verbatim)(sent);
}

/** `undefined` where the request has no such credential, and `null` where it has a malformed one. */
function credentialOf(
  scheme: Scheme,
  head: RequestHead,
  request: Request,
): unknown {
  switch (scheme.kind) {
    case "apiKey":
      return apiKey(scheme, head) || undefined;
    case "token":
      return authorization(head, scheme.prefix) || undefined;
    case "basic": {
      const encoded = authorization(head, "Basic");
      return encoded === undefined ? undefined : basicLogin(encoded);
    }
    case "external":
      return request;
  }
}

/** Zero may be a user's id. No other falsy value names anyone. */
function isSomeone(caller: unknown): boolean {
  return Boolean(caller) || caller === 0 || caller === 0n;
}

function grants(caller: unknown, scopes: readonly string[]): boolean {
  const granted = (caller as Partial<Scoped>).scopes;
  // A string has `includes` too, and would grant `read` for `unread`.
  return scopes.every(
    (scope) => Array.isArray(granted) && granted.includes(scope),
  );
}

/** Text from the spec as a parameter of a challenge. */
function quotedString(text: string): string {
  return `"${text.replace(/[^ -~]|["\\]/g, "?")}"`;
}

/** `error` holds the parameters that say what is wrong with a token (RFC 6750). */
function challengeOf(scheme: Scheme, error?: string): string[] {
  switch (scheme.kind) {
    case "token":
      return [error ? `${scheme.prefix} ${error}` : scheme.prefix];
    case "basic":
      return ['Basic realm="API", charset="UTF-8"'];
    case "apiKey":
      // No standard names this scheme, but a 401 must have a challenge.
      return [
        `ApiKey in="${scheme.in}", name=${quotedString(scheme.parameter)}`,
      ];
    case "external":
      return [];
  }
}

function challenging(challenges: readonly string[]): Record<string, string> {
  const challenge = [...new Set(challenges)].join(", ");
  return challenge ? { "www-authenticate": challenge } : {};
}

/** Holds requests to the security requirements of their operations. */
export class Security {
  private readonly schemes: Schemes;
  private readonly functions: AuthFunctions;

  /** Throws where an endpoint names a scheme that has no function. */
  constructor(schemes: Schemes, auth: object, endpoints: readonly Endpoint[]) {
    const functions = auth as AuthFunctions;
    this.schemes = schemes;
    this.functions = functions;
    for (const { name, security = [] } of endpoints) {
      for (const scheme of security.flatMap(Object.keys)) {
        const isInherited = functions[scheme] === Reflect.get({}, scheme);
        if (typeof functions[scheme] === "function" && !isInherited) continue;
        throw new TypeError(
          `${name} uses the security scheme ${JSON.stringify(scheme)}, and \`auth\` has no function for it.`,
        );
      }
    }
  }

  /** Who is calling, by the first requirement that is met; or else how the request is refused. */
  async authenticate(
    { name: operation, security = [] }: Endpoint,
    head: RequestHead,
    request: Request,
  ): Promise<CallersByScheme | Response | Refusal> {
    let isOptional = false;
    const refused = new Set<string>();
    let denial: Response | Refusal | undefined;
    for (const requirement of security) {
      const names = Object.keys(requirement);
      const credentials = names.map((name) =>
        credentialOf(this.schemes[name]!, head, request),
      );
      isOptional ||= names.length === 0;
      if (names.length === 0 || credentials.includes(undefined)) continue;
      const verdict = await this.verdictOn(
        requirement,
        credentials,
        operation,
        request,
      );
      if (typeof verdict === "string") {
        // An external scheme is asked even where the caller showed it nothing.
        if (credentials.some((one) => one !== request)) refused.add(verdict);
      } else if (verdict instanceof Refusal || isResponse(verdict)) {
        denial ??= verdict;
      } else {
        return verdict;
      }
    }
    // A wrong credential is refused even where none is needed, so that it never passes for no credential.
    if (isOptional && refused.size === 0 && !denial) return {};
    return denial ?? this.unauthorized(security, refused);
  }

  /** A string names the scheme that did not accept its credential. */
  private async verdictOn(
    requirement: Requirement,
    credentials: readonly unknown[],
    operation: string,
    request: Request,
  ): Promise<CallersByScheme | Response | Refusal | string> {
    if (credentials.includes(null))
      return Object.keys(requirement)[credentials.indexOf(null)]!;
    const callers: [string, unknown][] = [];
    for (const [index, [name, scopes]] of Object.entries(
      requirement,
    ).entries()) {
      const credential = credentials[index] as never;
      const caller = await this.functions[name]!(credential, {
        scopes,
        operation,
        request,
      });
      if (isResponse(caller)) return caller;
      if (!isSomeone(caller)) return name;
      callers.push([name, caller]);
    }
    const lacking = callers.find(
      ([name, caller]) => !grants(caller, requirement[name]!),
    )?.[0];
    return lacking === undefined
      ? Object.fromEntries(callers)
      : this.forbidden(this.schemes[lacking]!, requirement[lacking]!.join(" "));
  }

  private forbidden(scheme: Scheme, scopes: string): Refusal {
    const error = `error="insufficient_scope", scope=${quotedString(scopes)}`;
    return new Refusal(403, `This operation needs the scopes: ${scopes}.`, {
      headers: challenging(
        scheme.kind === "token" ? challengeOf(scheme, error) : [],
      ),
    });
  }

  private unauthorized(
    security: readonly Requirement[],
    refused: ReadonlySet<string>,
  ): Refusal {
    const challenges = security
      .flatMap(Object.keys)
      .flatMap((name) =>
        challengeOf(
          this.schemes[name]!,
          refused.has(name) ? 'error="invalid_token"' : undefined,
        ),
      );
    return new Refusal(
      401,
      refused.size > 0
        ? "The credentials were refused."
        : "Credentials are missing.",
      { headers: challenging(challenges) },
    );
  }
}
