import { nearest } from "../../support/diagnostics/nearest.js";
import { quoted } from "../../support/diagnostics/printable.js";
import type { SpecNode } from "../load/node.js";
import type { Parameter } from "../../model/api.js";
import { byText } from "../../support/words.js";
import {
  parsePathVariable,
  readRouterSyntax,
} from "../idioms/path-variables.js";
import type { Context } from "./context.js";
import { defaultSerialization } from "./styles.js";
import { parseTemplate } from "../../runtime/wire/templates.js";

const LOCATION_ORDER = ["path", "query", "querystring", "header", "cookie"];

/** A path template with the parameters that fill it. */
interface Route {
  readonly path: string;
  readonly parameters: readonly Parameter[];
}

function undeclared(
  name: string,
  location: "path" | "query",
  at: SpecNode,
): Parameter {
  const multiSegment =
    location === "path" && parsePathVariable(name).multiSegment;
  return {
    name,
    in: location,
    required: true,
    deprecated: false,
    schema: { kind: "string" },
    examples: [],
    ...defaultSerialization(location),
    ...(multiSegment && { multiSegment }),
    at,
  };
}

/** The part of a path's key that is sent. Authors add a fragment to give one path several operations. */
function sentPath(item: SpecNode, { report }: Context): string {
  const path = item.key.trim().replace(/#.*|\{[?&][^{}]*\}/gs, "");
  if (path.startsWith("/")) return path;
  report({
    code: "invalid-path",
    at: item,
    message: `The path ${quoted(item.key)} does not begin with a slash, so one is added.`,
    mend: "Begin it with a slash.",
  });
  return `/${path}`;
}

/** A variable as Express writes it, `:id`, or as Flask does, `<int:id>`. */
const FOREIGN_VARIABLE = /(?<=\/)(?::([a-z_]\w*)|<(?:\w+:)?(\w+)>)/gi;

/** Puts a router's variables in braces, where a path parameter shows that they are meant as variables. */
function withBraces(
  path: string,
  declared: readonly Parameter[],
  item: SpecNode,
  { report }: Context,
): string {
  return path.replace(FOREIGN_VARIABLE, (text, colon, angled) => {
    const name: string = colon ?? angled;
    const isDeclared = declared.some(
      (one) => one.in === "path" && one.name === name,
    );
    report({
      code: "invalid-path",
      at: item,
      message: `${quoted(text)} is not how OpenAPI writes a variable. It is ${isDeclared ? `read as {${name}}` : "sent as it stands"}.`,
      mend: `Write {${name}}${isDeclared ? "" : ", and declare it in `parameters`, with `in: path`"}.`,
    });
    return isDeclared ? `{${name}}` : text;
  });
}

function checkTemplate(path: string, at: SpecNode, { report }: Context): void {
  const { texts, names } = parseTemplate(path);
  if (/[{}]/.test(texts.join(""))) {
    report({
      code: "invalid-path",
      at,
      message: `The path ${quoted(at.key)} has a brace that is part of no variable. It is sent as text.`,
      mend: "Write each variable as {name}.",
    });
  }
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  if (repeated === undefined) return;
  report({
    code: "invalid-path",
    at,
    message: `The path holds {${repeated}} twice, so one value fills both places.`,
    mend: "Give each variable a name of its own.",
  });
}

/** Warns of paths that match the same URLs. What follows a name, as in `{id:int}`, may still tell two apart. */
export function reportTwinPaths(
  items: readonly SpecNode[],
  { report }: Context,
): void {
  const firsts = new Map<string, string>();
  for (const item of items) {
    const shape = item.key.replace(/\{[\w.-]+/g, "{");
    const first = firsts.get(shape) ?? item.key;
    firsts.set(shape, first);
    if (first === item.key) continue;
    report({
      code: "duplicate-path",
      at: item,
      message: `The path differs from ${quoted(first)} only in a variable's name, so no URL tells them apart.`,
      mend: "Put the operations of both under one path.",
    });
  }
}

/** Turns `?q={term}` in a path into a query parameter. A fixed pair such as `?beta=true` stays. */
function liftQuery(route: Route, item: SpecNode, { report }: Context): Route {
  const [path = "", ...rest] = route.path.split("?");
  if (rest.length === 0) return route;
  let parameters = [...route.parameters];
  const find = (location: string, name?: string): Parameter | undefined =>
    parameters.find((one) => one.in === location && one.name === name);
  const fixed = rest
    .join("?")
    .split("&")
    .filter((pair) => {
      const [, key, name] = /^([^={}]+)=\{([^{}]+)\}$/.exec(pair) ?? [];
      if (key === undefined) {
        return pair !== "" && !find("query", pair.split("=")[0])?.required;
      }
      if (find("query", key)) return false;
      report({
        code: "invalid-path",
        at: item,
        message: `A path cannot hold a query, so ${quoted(pair)} is read as the query parameter ${quoted(key)}.`,
        mend: "Remove it from the path, and declare it with `in: query`.",
      });
      const source = find("query", name) ?? find("path", name);
      if (!path.includes(`{${name}}`)) {
        parameters = parameters.filter((one) => one !== source);
      }
      const lifted = source ?? undeclared(key, "query", item);
      parameters.push({
        ...lifted,
        ...defaultSerialization("query"),
        name: key,
        in: "query",
      });
      return false;
    });
  return {
    path: fixed.length ? `${path}?${fixed.join("&")}` : path,
    parameters,
  };
}

/** Gives every placeholder in a path one parameter, and drops path parameters that have no placeholder. */
export function lowerRoute(
  item: SpecNode,
  declared: readonly Parameter[],
  context: Context,
): Route {
  const { report } = context;
  const route = liftQuery(
    readRouterSyntax(
      withBraces(sentPath(item, context), declared, item, context),
      declared,
    ),
    item,
    context,
  );
  const inPath = new Map(
    route.parameters
      .filter((one) => one.in === "path")
      .map((one) => [one.name, one]),
  );
  const used = new Map<string, Parameter>();
  const { path } = route;
  checkTemplate(path, item, context);
  for (const name of parseTemplate(path).names) {
    used.set(name, inPath.get(name) ?? undeclared(name, "path", item));
  }
  const spare = [...inPath.keys()].filter((name) => !used.has(name));
  for (const name of used.keys()) {
    if (inPath.has(name)) continue;
    const meant = nearest(name, spare);
    report({
      code: "undeclared-path-parameter",
      at: item,
      message: `The path holds {${name}}, but no path parameter has that name. It is taken for a string.`,
      mend: meant
        ? `Did you mean ${quoted(meant)}? The names must match exactly.`
        : "Declare it in `parameters`, with `in: path`.",
    });
  }
  for (const name of spare) {
    report({
      code: "unused-path-parameter",
      at: inPath.get(name)!.at,
      message: `The path ${quoted(item.key)} has no {${name}}, so this parameter is ignored.`,
      mend: "Add it to the path, change its `in`, or remove it.",
    });
  }
  const others = route.parameters.filter((one) => one.in !== "path");
  others.sort(
    (a, b) =>
      LOCATION_ORDER.indexOf(a.in) - LOCATION_ORDER.indexOf(b.in) ||
      byText(a.name, b.name),
  );
  return { path, parameters: [...used.values(), ...others] };
}
