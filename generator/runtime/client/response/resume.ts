import { reject } from "./answer.js";
import { CallError } from "../call-error.js";
import { perform } from "../call.js";
import { entriesOf } from "../../wire/members.js";
import { openBody } from "./open-body.js";
import type { Answer, ByteSource, Reader } from "../operation.js";
import { utf8Bytes } from "../request/request.js";
import { backoffMs, retriesOf } from "../transport/retry.js";
import { sleep } from "../transport/timers.js";
import { mediaKindOf } from "../../wire/media-types.js";

const LAST_EVENT_ID = "last-event-id";

/** With this status a server says that no more events will come. */
const NO_CONTENT = 204;

/** What a stream of events has said about resuming it. */
export interface EventPosition {
  lastEventId?: string;
  retryMs?: number;
}

/** Sends the call again, and gives the bytes of the events after `id`. */
async function eventsAfter(
  { request }: Answer,
  id: string,
  signal: AbortSignal,
): Promise<ByteSource> {
  const { client, options, operation } = request;
  const readBytes: Reader = async (answer) => {
    const type = answer.headers.get("content-type") ?? "text/event-stream";
    if (answer.status !== NO_CONTENT && mediaKindOf(type) !== "events") {
      reject(answer, "the content-type text/event-stream", "contentType");
    }
    return openBody(answer, options);
  };
  const failures = Object.entries(operation.responses).filter(
    ([status]) => !status.startsWith("2"),
  );
  const responses = { ...Object.fromEntries(failures), "2XX": readBytes };
  const others = entriesOf(options.headers).filter(
    ([name]) => name.toLowerCase() !== LAST_EVENT_ID,
  );
  const headers = {
    ...Object.fromEntries(others),
    [LAST_EVENT_ID]: utf8Bytes(id),
  };
  const { data } = await perform(
    client,
    { ...options, headers, signal },
    { ...operation, responses },
    {},
    request.credentials,
  );
  return data as ByteSource;
}

/**
 * Gives the function that goes on after a stream of events has broken off, or else throws the failure again.
 * It gives up after `retries` connections in a row that bring no new event id.
 */
export function reconnector(
  answer: Answer,
  position: EventPosition,
): (error: unknown, signal: AbortSignal) => Promise<ByteSource> {
  const { request } = answer;
  const isWanted = request.options.resumeEvents ?? request.client.resumeEvents;
  let resumedAt: string | undefined;
  let fruitless = 0;
  return async (error, signal) => {
    const id = position.lastEventId;
    const brokeOff = error instanceof CallError && error.kind === "network";
    if (!isWanted || !brokeOff || !id || request.closeStream) throw error;
    fruitless = id === resumedAt ? fruitless + 1 : 0;
    if (fruitless > retriesOf(request)) throw error;
    resumedAt = id;
    await sleep(position.retryMs ?? backoffMs(fruitless), signal);
    return eventsAfter(answer, id, signal);
  };
}
