import type { Client, CommonClientOptions } from "./call-types.js";
import { MASK } from "./secrets.js";

/** The options whose values may be credentials. */
const SECRET_OPTIONS = ["auth", "headers", "init"];

/** A client as logs show it. */
function withoutSecrets(this: Client): object {
  const members = Object.entries(this).map(([name, value]) => {
    if (value && SECRET_OPTIONS.includes(name)) return [name, MASK];
    // A key may be in the query of a base URL.
    return [name, name === "baseUrl" ? value?.split("?")[0] : value];
  });
  return Object.fromEntries(members);
}

/** A client is a plain object, which may be spread into another. `console.log` and JSON show no credential of it. */
export function clientOf<Options extends CommonClientOptions>(
  options: Options,
  serverUrl: string | undefined,
): Options & { readonly serverUrl: string | undefined } {
  const client = {
    ...options,
    serverUrl,
    [Symbol.for("nodejs.util.inspect.custom")]: withoutSecrets,
  };
  return Object.defineProperty(client, "toJSON", { value: withoutSecrets });
}
