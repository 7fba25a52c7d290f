import type { Client, CommonClientOptions } from "./call-types.js";
import { entriesOf } from "../wire/members.js";
import { namedSecrets, replaceUrlSecrets } from "./request/sent-secrets.js";
import { MASK, maskBody } from "./secrets.js";

/** The options whose values may be credentials. */
const SECRET_OPTIONS = ["auth", "headers", "init", "serverVariables"];

/** A client as logs show it. */
function withoutSecrets(this: Client): object {
  const variables = namedSecrets(entriesOf(this.serverVariables));
  const members = Object.entries(this)
    .filter(([, value]) => value !== withoutSecrets)
    .map(([name, value]) => {
      if (value && SECRET_OPTIONS.includes(name)) return [name, MASK];
      if (!value || !name.endsWith("Url")) return [name, value];
      return [
        name,
        maskBody(
          replaceUrlSecrets(String(value), () => MASK),
          variables,
        ),
      ];
    });
  return Object.fromEntries(members);
}

/** A client is a plain object, which may be spread into another. `console.log` and JSON show no credential of it. */
export function clientOf<Options extends CommonClientOptions>(
  options: Options,
  serverUrl: string | undefined,
): Options & { readonly serverUrl: string | undefined } {
  const logging = {
    toJSON: withoutSecrets,
    [Symbol.for("nodejs.util.inspect.custom")]: withoutSecrets,
  };
  return { ...options, serverUrl, ...logging };
}
