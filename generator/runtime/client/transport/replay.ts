// The one replay after a 401. A bundle whose operations take no credential has none of this.
import { attempt } from "./attempt.js";
import type {
  Attempt,
  Draft,
  FailedAttempt,
  Outcome,
  Send,
} from "../operation.js";
import { canSendAgain } from "./retry.js";
import { hasLeftOrigin, UNAUTHORIZED } from "./transport.js";

function hasNewCredential({ renewable, rejected }: Attempt): boolean {
  // A login is an object, so values are compared as JSON.
  return [...(renewable ?? [])].some(
    ([scheme, secret]) =>
      JSON.stringify(secret) !== JSON.stringify(rejected?.get(scheme)),
  );
}

/** Tells credential functions that the API has refused their values, and sends the call again if they give others. */
export async function replay(
  draft: Draft,
  failed: FailedAttempt,
): Promise<Outcome> {
  const { request, error } = failed;
  const wasRefused = error.status === UNAUTHORIZED && !hasLeftOrigin(request);
  if (!wasRefused || draft.hasReplayed) return failed;
  draft.hasReplayed = true;
  draft.credentials.clear();

  let isWithheld = false;
  const send: Send = async (hop, renewed) => {
    isWithheld = !hasNewCredential(renewed) || !canSendAgain(request, error);
    if (isWithheld) throw error;
    return draft.send(hop, renewed);
  };
  const again = { ...draft, send, rejected: request.renewable };
  const outcome = await attempt(again, request.number + 1);
  return isWithheld ? failed : outcome;
}
