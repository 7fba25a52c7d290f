import type { Parameter } from "../../model/api.js";

/** A variable of a path. A regular expression after its colon may hold braces, as in `{year:\d{4}}`. */
const VARIABLE = /\{([\w.-]+\s*:(?:[^{}]|\{[^{}]*\})+|[^{}]+)\}/g;

/** Splits `{+key}`, `{key+}`, `{**path}`, `{name=rooms/*}`, `{id:int}` and `{id?}` into a name and its marks. */
const MARKED = /^([+*]*)([^=:?]+?)([+*]*)(?:\s*([=:?].*))?$/s;

/** The suffixes that let a value hold slashes: gRPC's segment patterns, Starlette's `:path` and a regular `:.*`. */
const SPANNING_SUFFIX = /^=.*(\/|\*\*)|^:\s*(path|\.[*+])$/;

export interface PathVariable {
  readonly name: string;
  readonly isGreedy: boolean;
  readonly multiSegment: boolean;
}

export function parsePathVariable(text: string): PathVariable {
  const [, before, name = text, after, suffix = ""] = MARKED.exec(text) ?? [];
  const isGreedy = Boolean(before || after);
  return {
    name,
    isGreedy,
    multiSegment: isGreedy || SPANNING_SUFFIX.test(suffix),
  };
}

/**
 * Routers write their own syntax into a path's variables. Such a variable is the declared parameter of its bare
 * name, so `/loans/{id:int}` becomes `/loans/{id}`.
 */
export function readRouterSyntax(
  path: string,
  declared: readonly Parameter[],
): { path: string; parameters: Parameter[] } {
  const parameters = [...declared];
  const indexOf = (name: string): number =>
    parameters.findIndex((one) => one.in === "path" && one.name === name);
  const plainPath = path.replace(VARIABLE, (variable, text: string) => {
    const { name, isGreedy, multiSegment } = parsePathVariable(text);
    const index = indexOf(text) === -1 ? indexOf(name) : indexOf(text);
    const parameter = parameters[index];
    if (!parameter) return variable;
    const isRenamed = parameter.name !== text;
    parameters[index] = {
      ...parameter,
      ...(multiSegment && { multiSegment }),
      ...(isRenamed && isGreedy && { allowReserved: true }),
    };
    return `{${parameter.name}}`;
  });
  return { path: plainPath, parameters };
}
