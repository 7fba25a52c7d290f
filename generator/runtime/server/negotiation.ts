import { headerItems, headerParameters } from "../wire/header-values.js";
import { essenceOf } from "../wire/headers.js";
import { covering } from "../wire/media-types.js";

interface HasMediaType {
  readonly mediaType: string;
}

/** The content that most narrowly covers a `Content-Type`. */
export function contentFor<Content extends HasMediaType>(
  contents: readonly Content[],
  contentType: string,
): Content | undefined {
  const range = covering(
    contents.map(({ mediaType }) => mediaType),
    contentType,
  );
  return contents.find(({ mediaType }) => mediaType === range);
}

/** How much an `Accept` header wants a media type, from 0 to 1. */
export function quality(accept: string | null, mediaType: string): number {
  const wishes = headerItems(accept ?? "*/*").map((wish) => ({
    mediaType: essenceOf(wish),
    quality: Number(headerParameters(wish).get("q") ?? 1) || 0,
  }));
  return contentFor(wishes, mediaType)?.quality ?? 0;
}
