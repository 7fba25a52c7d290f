import { suggestion } from "../../support/diagnostics/nearest.js";
import { quoted } from "../../support/diagnostics/printable.js";
import type { SpecNode } from "../load/node.js";
import type { Server, ServerVariable } from "../../model/api.js";
import { camelCase } from "../../support/words.js";
import type { Context } from "./context.js";
import {
  itemsOf,
  membersOf,
  readObject,
  textsOf,
  type OpenApiObject,
} from "./objects.js";
import { parseTemplate } from "../../runtime/wire/templates.js";

const BARE_HOST =
  /^(localhost|[\w-]+(\.[\w-]+)*\.[a-z]{2,}|[\d.]{7,})(:\d+)?(\/|$)/i;

function lowerVariable(
  name: string,
  server: OpenApiObject,
  context: Context,
): ServerVariable {
  const node = membersOf(server.get("variables"), context).find(
    ({ key }) => key === name,
  );
  const object = node && readObject(node, "server variable", context);
  const values = object ? textsOf(object.get("enum"), context) : [];
  const given = object?.get("default").text;
  if (given === undefined) {
    context.report({
      code: "invalid-server",
      at: node ?? server.get("url"),
      message: `The server variable ${quoted(name)} has no default, so ${values.length > 0 ? "its first value is used" : "every client must set it in serverVariables"}.`,
      mend: "Declare it under `variables`, with a default.",
    });
  }
  if (given !== undefined && values.length > 0 && !values.includes(given)) {
    context.report({
      code: "invalid-server",
      at: object!.get("default"),
      message: `The default ${quoted(given)} is not in the variable's \`enum\`. It is read as one more value.`,
      mend: suggestion(
        given,
        values,
        "Add it to the list, or choose one of those.",
      ),
    });
  }
  // Any made-up value could name a real host, and credentials would go to it.
  const fallback = given ?? values[0] ?? `{${name}}`;
  return {
    name,
    default: fallback,
    values: values.length > 0 ? [...new Set([...values, fallback])] : undefined,
    description: object?.get("description").text,
  };
}

function lowerServer(node: SpecNode, context: Context): Server[] {
  const bare = typeof node.value === "string" ? node.value : undefined;
  const server =
    bare === undefined ? readObject(node, "server", context) : undefined;
  const url = (bare ?? server?.get("url").text)?.trim();
  if (bare !== undefined || (server && url === undefined)) {
    context.report({
      code: "invalid-server",
      at: node,
      message: `The server has no \`url\` field, so it is ${url === undefined ? "ignored" : "read as the URL itself"}.`,
      mend: "Write it as { url: https://api.example.com }.",
    });
  }
  if (url === undefined) return [];
  if (BARE_HOST.test(url)) {
    context.report({
      code: "invalid-server",
      at: server?.get("url") ?? node,
      message: "The server's URL has no scheme, so it is a relative one.",
      mend: "Begin it with https:// or http://.",
    });
  }
  if (!server) return [{ name: "", url, variables: [] }];
  const description = server.get("description").text;
  const names = new Set(parseTemplate(url).names);
  return [
    {
      name: server.get("name").text || camelCase(description ?? ""),
      url,
      description,
      variables: [...names].map((name) => lowerVariable(name, server, context)),
    },
  ];
}

/** Servers with no name or a shared one are told apart by their URLs. */
function named(servers: readonly Server[]): Server[] {
  const namings = [
    ({ name }: Server) => name,
    ({ name, url }: Server) =>
      camelCase(`${name} ${url.replace(/^\w+:\/\//, "")}`) || "default",
    ({ name, url }: Server) => camelCase(`${name} ${url}`),
  ];
  const same = (a: Server, b: Server): boolean =>
    a.name === b.name && a.url === b.url;
  const distinct = servers.filter(
    (one, index) => servers.findIndex((other) => same(one, other)) === index,
  );
  const taken = new Set<string>();
  return distinct.map((server) => {
    const own = namings.find((naming) => {
      const name = naming(server);
      return (
        name !== "" &&
        !taken.has(name) &&
        distinct.every((other) => other === server || naming(other) !== name)
      );
    });
    const name = own?.(server) ?? `${server.name} ${server.url}`.trim();
    taken.add(name);
    return { ...server, name };
  });
}

export function lowerServers(list: SpecNode, context: Context): Server[] {
  return named(
    itemsOf(list, context).flatMap((node) => lowerServer(node, context)),
  );
}

/** From Swagger 2.0's `host`, `basePath` and `schemes`. HTTPS comes first, to be the default. */
export function lowerSwaggerServers(
  schemes: SpecNode,
  context: Context,
): Server[] {
  const { root } = context.spec;
  const host = root.get("host").text?.replace(/^\w+:\/\/|\/+$/g, "");
  const path = (root.get("basePath").text ?? "")
    .replace(/^\/*/, "/")
    .replace(/\/+$/, "");
  if (!host) return path ? [{ name: "default", url: path, variables: [] }] : [];
  const listed = textsOf(schemes, context).map((text) => text.toLowerCase());
  const usable = ["https", "http"].filter((scheme) => listed.includes(scheme));
  return (usable.length > 0 ? usable : ["https"]).map((name) => ({
    name,
    url: `${name}://${host}${path}`,
    variables: [],
  }));
}
