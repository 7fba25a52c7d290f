import type { Server } from "../../model/api.js";
import { byText } from "../../support/words.js";
import { parseTemplate } from "../../runtime/wire/templates.js";
import { defaultUrlOf } from "../servers.js";

const ORIGIN = /^(?:[^/]*:)?\/\/[^/]*/;

/** The paths that servers put before an operation's. A variable in one stands for any segment. */
export function basesOf(servers: readonly Server[]): string[] {
  const paths = servers.flatMap((server) => {
    const filled = defaultUrlOf(server);
    const [before, after] = parseTemplate(server.url).texts;
    // A variable that opens the URL may hold any part of it.
    const isOpen = before === "" && !after?.startsWith(":");
    const urls = isOpen ? [filled] : [filled, server.url];
    return urls.map((one) =>
      one
        .replace(ORIGIN, "")
        .replace(/^[./]*/, "/")
        .replace(/\/+$/, ""),
    );
  });
  return [...new Set(paths)].filter((path) => path !== "").sort(byText);
}
