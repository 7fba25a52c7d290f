import { passUnparsed, reportDrift } from "../client/response/drift.js";
import type { Answer } from "../client/operation.js";
import { declaredReader, fallbackReader } from "../client/response/statuses.js";

/** Lets the operation's own reader see a body that a tool has read, so that `onDrift` hears of it as in any call. */
export async function checkForDrift(
  original: Answer,
  bytes: Uint8Array,
): Promise<void> {
  const { client, operation } = original.request;
  if (!client.onDrift) return;
  const declared = declaredReader(operation, original.status);
  const read = declared ?? fallbackReader(operation, true)!;
  const chunks = [bytes];
  const body = { read: async () => chunks.pop(), close() {} };
  const answer: Answer = { ...original, body, isUndeclared: !declared };
  try {
    const data = await read(answer).catch((error) =>
      passUnparsed(answer, error),
    );
    // A stream checks an item when it is asked for, and reports when it ends.
    if (answer.hasItems)
      for await (const item of data as AsyncIterable<unknown>) void item;
  } catch {
    // The result does not depend on what the reader makes of it.
  }
  if (!answer.hasItems) void reportDrift(answer);
}
