import type { Check } from "../checks/issues.js";
import type { Routable } from "./match.js";
import { keywordsOf, type Recipe } from "./recipe.js";
import { toJson } from "../http/to-json.js";
import type { Paging } from "./pages.js";

/** One media type of a response, whose body a test gives as a `T`. */
export interface Content<T = unknown> {
  readonly mediaType: string;
  /** Whether the body is a list of items, each sent as it comes. */
  readonly stream: boolean;
  /** Of the body, or of one item. */
  readonly recipes: readonly Recipe[];
  readonly check: Check;
  readonly write: (value: unknown) => string | Blob;
  /** Only for the compiler. */
  readonly body?: T;
}

/** By status, range or `default`. A response without a body has no content. */
export type Responses = { readonly [status: string]: readonly Content[] };

export interface Route<
  Line extends string = string,
  R extends Responses = Responses,
> extends Routable {
  /** The method and the path template. */
  readonly line: Line;
  readonly responses: R;
  readonly paging?: Paging | undefined;
}

export function route<Line extends string, const R extends Responses>(
  line: Line,
  responses: R,
  rest: Pick<Route, "bases" | "paging"> = {},
): Route<Line, R> {
  const space = line.indexOf(" ");
  return {
    line,
    method: line.slice(0, space),
    path: line.slice(space + 1),
    responses,
    ...rest,
  };
}

function content<T>(
  mediaType: string,
  recipe: Recipe,
  write: Content["write"],
): Content<T> {
  const check = keywordsOf(recipe).check ?? (() => true);
  return { mediaType, stream: false, recipes: [recipe], check, write };
}

export function json<T>(
  recipe: Recipe<T>,
  mediaType = "application/json",
): Content<T> {
  return content(mediaType, recipe, toJson);
}

export function text(
  recipe: Recipe,
  mediaType = "text/plain",
): Content<string> {
  return content(mediaType, recipe, (value) =>
    typeof value === "string" ? value : toJson(value),
  );
}

export function bytes(mediaType = "application/octet-stream"): Content<Blob> {
  const recipe = {
    type: "binary",
    check: (value: unknown) => value instanceof Blob,
  } as const;
  return content(mediaType, recipe, (value) => value as Blob);
}
