// A request as a line for a POSIX shell. Credentials and the values of earlier answers stand in it as variables.
import type { Plan } from "../../../plan/plan.js";
import { callOperation } from "../../../plan/wire/run.js";
import { toJson } from "../../../runtime/wire/to-json.js";
import { mediaKindOf } from "../../../runtime/wire/media-types.js";
import { entriesOf } from "../../../runtime/wire/members.js";
import type { Target } from "./connection.js";
import { inputOf, type Probe } from "./requests.js";
import { shellWord } from "../../terminal/terminal.js";

function bodyWords(
  sent: RequestInit["body"],
  body: unknown,
  isMultipart: boolean,
): string[] {
  if (!isMultipart) {
    if (sent === undefined) return [];
    return [
      typeof sent === "string"
        ? `--data-raw ${shellWord(sent)}`
        : "--data-binary @FILE",
    ];
  }
  return entriesOf(body as object).flatMap(([name, value]) =>
    [value]
      .flat()
      .map((part) =>
        part instanceof Blob
          ? `-F ${shellWord(`${name}=@FILE`)}`
          : `--form-string ${shellWord(`${name}=${typeof part === "string" ? part : toJson(part)}`)}`,
      ),
  );
}

/** The request is written anew, with marks in place of all that must not be shown, and is sent nowhere. */
export async function curlOf(
  probe: Probe,
  plan: Plan,
  target: Target,
): Promise<string> {
  const variables: string[] = [];
  const markFor = (variable: string): string =>
    `__variable${variables.push(variable) - 1}__`;
  const notes: string[] = [];
  const values = new Map(probe.values);
  for (const [parameter, { from }] of probe.values) {
    if (!from) continue;
    const variable = `${parameter.in}_${parameter.name}`
      .toUpperCase()
      .replace(/\W/g, "_");
    values.set(parameter, { value: markFor(variable) });
    notes.push(`${variable} from ${from}`);
  }
  const marked = (credentials: Target["headers"]): [string, string][] =>
    probe.isAnonymous
      ? []
      : credentials.map(([name, variable]) => [name, markFor(variable)]);

  const words = ["curl"];
  async function record(
    url: string | Request,
    init: RequestInit,
  ): Promise<Response> {
    const { method } = probe.operation;
    const headers = new Headers(init.headers);
    const isMultipart =
      mediaKindOf(headers.get("content-type") ?? "") === "multipart";
    if (isMultipart) headers.delete("content-type");
    if (method !== "GET")
      words.push(
        method === "HEAD"
          ? "-I"
          : `-X ${/^\w+$/.test(method) ? method : shellWord(method)}`,
      );
    if (/[[\]{}]/.test(url as string)) words.push("--globoff");
    words.push(
      shellWord(url as string),
      ...[...headers].map(
        ([name, value]) => `-H ${shellWord(`${name}: ${value}`)}`,
      ),
      ...bodyWords(init.body, probe.body, isMultipart),
    );
    return new Response(null, { status: 204 });
  }
  const client = {
    serverUrl: `${target.url}?${new URLSearchParams(marked(target.query))}`,
    headers: Object.fromEntries(marked(target.headers)),
    retries: 0,
    fetch: record,
  };
  await callOperation(
    client,
    inputOf({ ...probe, values }),
    probe.operation,
    plan,
  ).result();
  const line = words
    .join(" ")
    .replace(/__variable(\d+)__('?)/g, (mark, index, end) =>
      variables[index] ? `'"$${variables[index]}"${end ? "" : "'"}` : mark,
    );
  return notes.length > 0 ? `${line} # ${notes.join(", ")}` : line;
}
