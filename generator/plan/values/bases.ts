import type { Server } from "../../model/api.js";
import { byText } from "../../support/words.js";

const ORIGIN = /^(?:[^/]*:)?\/\/[^/]*/;

/** The paths that servers put before an operation's. A variable in one stands for any segment. */
export function basesOf(servers: readonly Server[]): string[] {
  const paths = servers.flatMap(({ url, variables }) => {
    const filled = variables.reduce(
      (text, variable) =>
        text.replaceAll(`{${variable.name}}`, () => variable.default),
      url,
    );
    // A variable that opens the URL may hold any part of it.
    const urls = /^\{[^}]*\}(?!:)/.test(url) ? [filled] : [filled, url];
    return urls.map((one) =>
      one
        .replace(ORIGIN, "")
        .replace(/^[./]*/, "/")
        .replace(/\/+$/, ""),
    );
  });
  return [...new Set(paths)].filter((path) => path !== "").sort(byText);
}
