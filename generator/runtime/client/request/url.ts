import { refuse, refuseMissing } from "../call-error.js";
import type { Client, Input } from "../call-types.js";
import { entriesOf, own } from "../../wire/members.js";
import type { Operation } from "../operation.js";
import { isSegment, parameterText } from "./parameters.js";
import { isHttp, parseUrl } from "../transport/transport.js";
import { fillTemplate } from "../../wire/templates.js";

const TRAILING_SLASHES = /\/+$/;

function pathValue(options: Input, operation: Operation, name: string): string {
  const value = own(options.path, name);
  if (value === undefined) refuseMissing("a value", "path", name);
  const text = parameterText(operation, "path", name, value);
  if (isSegment(text)) return text;
  const endsPath = operation.path.split("?")[0]!.endsWith(`{${name}}`);
  if (text !== "" || !endsPath) {
    refuse('a value other than "", "." and ".."', "path", name);
  }
  if (operation.allowsEmptyEnd) return text;
  return refuse(
    'a value that is not empty, as the spec gives it neither allowEmptyValue nor a default of ""',
    "path",
    name,
  );
}

function baseOf(client: Client): URL {
  const base = client.baseUrl ?? client.serverUrl;
  if (base === undefined) {
    refuse(
      "a baseUrl, or a server that this operation has, with fitting serverVariables",
      "server",
    );
  }
  const page = (globalThis as { location?: { href: string } }).location;
  const url = parseUrl(base || "/", page?.href);
  if (url && isHttp(url)) return url;
  return refuse("an absolute http(s) baseUrl, with no user name or password");
}

/** The base's path, then the operation's. The query has the base's, the path's own and the call's. */
export function urlOf(
  client: Client,
  options: Input,
  operation: Operation,
): URL {
  const base = baseOf(client);
  const path = fillTemplate(operation.path, (name) =>
    pathValue(options, operation, name),
  );
  const url = new URL(
    base.origin + base.pathname.replace(TRAILING_SLASHES, "") + path,
  );
  const fixed = [base, url].map(({ search }) => search.slice("?".length));
  const given = entriesOf(options.query).map(([name, value]) =>
    parameterText(operation, "query", name, value),
  );
  url.search = [...fixed, ...given].filter(Boolean).join("&");
  return url;
}
