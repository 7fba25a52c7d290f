import { encodedBy, type Codec, type Renaming } from "../checks/codec.js";
import type { Check } from "../checks/issues.js";
import { plainText } from "../server/response/framing.js";
import { keywordsOf, type Recipe } from "./recipe.js";
import { toJson } from "../wire/to-json.js";
import type { MockHeader } from "./headers.js";
import type { Paging } from "./pages.js";
import type { MockRoutable } from "./router.js";
import { formOf, type Styles } from "../client/request/forms.js";

/** One media type of a response, whose body a test gives as a `T`. */
export interface Content<T = unknown> {
  readonly mediaType: string;
  /** Whether the body is a list of items, each sent as it comes. */
  readonly stream: boolean;
  /** Of the body, or of one item. */
  readonly recipes: readonly Recipe[];
  readonly check: Check;
  readonly write: (value: unknown) => string | Blob;
  /** What follows the last item of a stream. */
  readonly end?: string | undefined;
  /** Only for the compiler. */
  readonly body?: T;
}

/** By status, range or `default`. A response without a body has no content. */
export type Responses = { readonly [status: string]: readonly Content[] };

export interface Route<
  Line extends string = string,
  R extends Responses = Responses,
> extends MockRoutable {
  /** The method and the path template. */
  readonly line: Line;
  readonly responses: R;
  readonly paging?: Paging | undefined;
  /** For a JSON request body whose keys have other names in the program. */
  readonly bodyNames?: Renaming | undefined;
  /** By the keys of `responses`. */
  readonly headers?:
    Readonly<Record<string, readonly MockHeader[]>> | undefined;
}

/** What only some routes have. */
export type RouteFacts = Pick<
  Route,
  "bases" | "paging" | "bodyNames" | "headers" | "multiSegment" | "allowsEmpty"
>;

export function route<Line extends string, const R extends Responses>(
  line: Line,
  responses: R,
  rest: RouteFacts = {},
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

export function contentOf<T>(
  mediaType: string,
  recipe: Recipe,
  write: Content["write"],
): Content<T> {
  const check = keywordsOf(recipe).check ?? (() => true);
  return { mediaType, stream: false, recipes: [recipe], check, write };
}

/** A content whose values are not sent as they are. */
export function encodedContent<T>(
  content: Content<T>,
  codec: Codec,
): Content<T> {
  return {
    ...content,
    write: (value) => content.write(encodedBy(codec, value)),
  };
}

export function json<T>(
  recipe: Recipe<T>,
  mediaType = "application/json",
): Content<T> {
  return contentOf(mediaType, recipe, toJson);
}

export function text<T = string>(
  recipe: Recipe,
  mediaType = "text/plain",
): Content<T> {
  return contentOf(mediaType, recipe, plainText);
}

export function form<T>(
  recipe: Recipe<T>,
  mediaType: string,
  styles?: Styles,
): Content<T> {
  return contentOf(mediaType, recipe, (fields) => formOf(fields, styles));
}

export function bytes(mediaType = "application/octet-stream"): Content<Blob> {
  const recipe = {
    type: "binary",
    check: (value: unknown) => value instanceof Blob,
  } as const;
  return contentOf(mediaType, recipe, (value) => value as Blob);
}
