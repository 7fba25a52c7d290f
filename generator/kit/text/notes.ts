import type { Parameter } from "../../model/api.js";
import { keywordsIn, written } from "../../model/keywords.js";
import {
  isTyped,
  withoutNull,
  type Notes,
  type Schema,
} from "../../model/schema.js";
import { commentText, docComment, docsOf } from "./literals.js";

function tag(name: string, text: string): string {
  return `@${name} ${commentText(text).replaceAll("\n", " ")}`;
}

/** The constraints that a type cannot express. */
function keywordTags(schema: Schema): string[] {
  return (isTyped(schema) ? keywordsIn(schema) : [])
    .filter(([{ documented }]) => documented)
    .map(([{ name }, value]) => tag(name, String(written(value))));
}

/** The `docs` of a ts-morph structure; none where there is nothing to say. */
export function docsFor(notes: Notes | undefined, schema?: Schema): string[] {
  const tags = schema ? keywordTags(withoutNull(schema) ?? schema) : [];
  if (!notes && tags.length === 0) return [];
  // A title of one word only repeats the name.
  const prose =
    notes?.description ||
    (notes?.title?.includes(" ") ? notes.title : undefined);
  return docsOf([
    prose && commentText(prose),
    ...(notes?.valueNames ?? []).map(({ name, value }) =>
      commentText(`- \`${JSON.stringify(value)}\`: ${name}`),
    ),
    ...tags,
    notes?.default !== undefined &&
      tag("default", JSON.stringify(notes.default)),
    notes?.deprecated === true && "@deprecated",
  ]);
}

/** As `docsFor`, as a comment for a member of a type literal. */
export function docOf(notes: Notes | undefined, schema?: Schema): string {
  return docComment(docsFor(notes, schema));
}

/** What a parameter says of itself goes before what its schema says. */
export function parameterNotes({
  schema,
  description,
  deprecated,
}: Parameter): Notes {
  return {
    ...schema.notes,
    ...(description && { description }),
    ...(deprecated && { deprecated }),
  };
}
