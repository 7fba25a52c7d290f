import type { CallError } from "./call-error.js";
import type { Draft } from "./operation.js";

const MAX_DELAY_MS = 60_000;

/** How long to wait before another attempt; `false` where there must be none. */
export function retryDelay(
  request: Draft,
  error: CallError,
  retried: number,
): number | false {
  const passing = /^(GET|HEAD|PUT|DELETE|OPTIONS|TRACE|QUERY)$/.test(
    request.method,
  )
    ? /network|timeout|408|429|50[0234]/
    : /429/;
  const after = (error as { headers?: Headers }).headers?.get("retry-after");
  const asked = +after! * 1000 || Date.parse(after!) - Date.now() || 0;
  return (
    !request.once &&
    passing.test(`${error.status ?? error.kind}`) &&
    asked <= MAX_DELAY_MS &&
    Math.max(asked, Math.min(250 * 2 ** retried, 4000) * (1 + Math.random()))
  );
}
