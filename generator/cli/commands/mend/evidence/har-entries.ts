// Reads the entries of an HTTP Archive (HAR 1.2) one at a time, so that the file may be of any size.
import { JSONParser } from "@streamparser/json";
import { isRecord } from "../../../../support/json.js";
import { UsageError } from "../../../terminal/usage-error.js";
import { shown } from "../../../../support/paths.js";
import { textOf } from "./files.js";
import { mediaKindOf } from "../../../../runtime/wire/media-types.js";

export interface NamedValue {
  readonly name: string;
  readonly value: string;
}

export interface Entry {
  readonly method: string;
  readonly url: URL;
  readonly status: number;
  readonly contentType: string | undefined;
  /** Absent where the recorder left it out. */
  readonly body: Buffer | undefined;
  /** The headers and cookies of both sides, the query, and the fields of a form. */
  readonly fields: readonly NamedValue[];
  readonly requestText: string;
  /** Whether a browser fetched it as a part of a page, and not for a program. */
  readonly isAsset: boolean;
}

const ASSETS = /^(script|style|stylesheet|font|image|manifest)$/;

function fieldsIn(list: unknown): NamedValue[] {
  return [list]
    .flat()
    .filter(isRecord)
    .map(({ name, value }) => ({ name: String(name), value: String(value) }));
}

function bodyOf(
  { text, encoding, size }: Record<string, unknown>,
  status: number,
): Buffer | undefined {
  if (typeof text === "string")
    return Buffer.from(text, encoding === "base64" ? "base64" : "utf8");
  return size === 0 || status === 204 || status === 205
    ? Buffer.alloc(0)
    : undefined;
}

function entryOf(value: unknown): Entry | undefined {
  if (!isRecord(value)) return undefined;
  const { request, response, _resourceType: resourceType } = value;
  if (!isRecord(request) || !isRecord(response)) return undefined;
  const { method, url } = request;
  const { status } = response;
  if (
    typeof method !== "string" ||
    typeof status !== "number" ||
    !URL.canParse(String(url))
  )
    return undefined;
  const address = new URL(String(url));
  const content = isRecord(response["content"]) ? response["content"] : {};
  const headers = fieldsIn(response["headers"]);
  const type =
    headers.find(({ name }) => name.toLowerCase() === "content-type")?.value ??
    content["mimeType"];
  const cookies = [request, response].flatMap((side) =>
    fieldsIn(side["cookies"]),
  );
  const sent = isRecord(request["postData"]) ? request["postData"] : {};
  const requestText = String(sent["text"] ?? "");
  const isForm = mediaKindOf(String(sent["mimeType"])) === "form";
  const sentHeaders = fieldsIn(request["headers"]);
  const destination = sentHeaders.find(
    ({ name }) => name.toLowerCase() === "sec-fetch-dest",
  );
  const pairs = [
    ...address.searchParams,
    ...new URLSearchParams(isForm ? requestText : ""),
  ];
  return {
    method: method.toUpperCase(),
    url: address,
    status,
    // Browsers write `x-unknown` for an answer that named no type.
    contentType:
      typeof type === "string" && type.includes("/") ? type : undefined,
    body: bodyOf(content, status),
    fields: [
      ...sentHeaders,
      ...headers,
      ...cookies.map((cookie) => ({ ...cookie, name: "cookie" })),
      ...fieldsIn(sent["params"]),
      ...pairs.map(([name, text]) => ({ name, value: text })),
    ],
    requestText,
    isAsset: ASSETS.test(String(destination?.value ?? resourceType)),
  };
}

/** Gives `undefined` for an entry without a method, a URL or a status, as recorders write for a blocked request. */
export async function* entriesOf(
  path: string,
): AsyncGenerator<Entry | undefined> {
  const parser = new JSONParser({
    paths: ["$.log.entries.*"],
    keepStack: false,
  });
  const parsed: unknown[] = [];
  let count = 0;
  parser.onValue = ({ value }) => void parsed.push(value);
  const refuse = (reason: string): never => {
    throw new UsageError(`${shown(path)}: ${reason}. Nothing was changed.`);
  };

  for await (const text of textOf(path)) {
    try {
      parser.write(text);
    } catch {
      // The parser's own message quotes the file, which may hold secrets.
      refuse(
        `This is no HAR file: it is not valid JSON, after ${count + parsed.length} whole entries`,
      );
    }
    for (const value of parsed.splice(0)) {
      count++;
      yield entryOf(value);
    }
  }
  if (!parser.isEnded)
    refuse(`The HAR file ends too early, after ${count} whole entries`);
  if (count === 0)
    refuse("It has no `log.entries`, so it is no HAR file or an empty one");
}
