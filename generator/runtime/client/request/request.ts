import { asItCame } from "../../drift/defer.js";
import { refuse } from "../call-error.js";
import type { Client, Input } from "../call-types.js";
import { sendHop } from "../transport/fetch.js";
import { entriesOf } from "../../wire/members.js";
import type { Attempt, Draft, Handover, Operation } from "../operation.js";
import { parameterText } from "./parameters.js";
import { urlOf } from "./url.js";

/** A line break, another control character, or a character past Latin-1. */
const NOT_HEADER_TEXT = /[^\t -~\x80-\xff]/;

/** A text's UTF-8, with one character for each byte, as headers and `btoa` take it. */
export function utf8Bytes(text: string): string {
  return String.fromCharCode(...new TextEncoder().encode(text));
}

/** Sets a header unless it is set already. */
export function addHeader(request: Draft, name: string, value: string): void {
  // `Headers` would quote the value in its error, and the value may be a credential.
  if (NOT_HEADER_TEXT.test(value)) {
    refuse("one line of Latin-1", "headers", name);
  }
  if (!request.headers.has(name)) request.headers.set(name, value);
}

export function draftOf(
  client: Client,
  given: Input,
  operation: Operation,
  handover: Handover,
  credentials: Draft["credentials"],
): Draft {
  // An answer may be given as a group of parameters, with properties that are deferred.
  const options = {
    ...given,
    path: asItCame(given.path),
    query: asItCame(given.query),
  };
  const url = urlOf(client, options, operation);
  const request: Draft = {
    // A program may put the next user's values into these objects while the call waits for a retry.
    client: {
      ...client,
      auth: { ...client.auth },
      headers: { ...client.headers },
    },
    options,
    operation,
    handover,
    origin: url.origin,
    headers: new Headers(),
    url,
    credentials,
    secrets: [],
    heads: [],
    send: sendHop,
  };
  const headers = { accept: options.accept, ...options.headers };
  for (const [name, value] of entriesOf(headers)) {
    addHeader(request, name, parameterText(operation, "headers", name, value));
  }
  for (const step of operation.request ?? []) step(request);
  return request;
}

/** Adds the credentials, and then the headers that give way to them. */
export async function authorize(request: Attempt): Promise<void> {
  const { client, operation } = request;
  await operation.auth?.(request);
  for (const [name, value] of entriesOf(client.headers)) {
    addHeader(request, name, String(value));
  }
  addHeader(request, "accept", operation.accept ?? "application/json");
}
