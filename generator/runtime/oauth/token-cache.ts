import { CallError } from "../client/call-error.js";
import { startTimer } from "../client/transport/timers.js";
import type { Token } from "./types.js";

/** A token is renewed this long before it expires, or at half its life if that is later. */
const MARGIN_MS = 60_000;
const MS_PER_SECOND = 1000;

/** How long a call waits for a new token while the old one is still valid. */
const PATIENCE_MS = 2000;

interface HeldToken {
  readonly accessToken: string;
  readonly renewAt: number;
  readonly expiresAt: number;
}

/** Holds one access token. All the calls that need a new one share one request. */
export class TokenCache {
  private held: HeldToken | undefined;
  private pending: Promise<string> | undefined;

  /** `rejected` is a token that the API has refused. A late call may name one that is replaced already. */
  async get(
    rejected: string | undefined,
    request: () => Promise<Token>,
  ): Promise<string> {
    if (this.held?.accessToken === rejected) this.held = undefined;
    if (this.held && Date.now() < this.held.renewAt)
      return this.held.accessToken;
    this.pending ??= this.renew(request).finally(() => {
      this.pending = undefined;
    });
    return this.unlessSlow(this.pending);
  }

  private validToken(): string | undefined {
    const { held } = this;
    return held && Date.now() < held.expiresAt ? held.accessToken : undefined;
  }

  /** A token endpoint that hangs must not use up the deadline of a call that has a token. */
  private unlessSlow(renewal: Promise<string>): Promise<string> {
    const timer = startTimer(PATIENCE_MS);
    const fallback = timer.elapsed.then(() => this.validToken() ?? renewal);
    return Promise.race([renewal, fallback]).finally(timer.cancel);
  }

  private async renew(request: () => Promise<Token>): Promise<string> {
    const askedAt = Date.now();
    try {
      const { accessToken, expiresIn } = await request();
      const lifeMs = expiresIn * MS_PER_SECOND;
      const expiresAt = askedAt + lifeMs;
      const renewAt = expiresAt - Math.min(MARGIN_MS, lifeMs / 2);
      this.held = { accessToken, renewAt, expiresAt };
      return accessToken;
    } catch (error) {
      // While the old token lasts, a server that fails to renew it need not fail a call.
      const token = this.validToken();
      if (token && error instanceof CallError) return token;
      throw error;
    }
  }
}
