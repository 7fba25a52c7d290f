import { asItCame } from "../../drift/defer.js";
import { bodyStep } from "./bodies.js";
import { refuse } from "../call-error.js";
import { entriesOf, own } from "../../wire/members.js";
import type { Encode, Step, Style } from "../operation.js";
import { form, isComposite, simple } from "./styles.js";
import { toJson } from "../../wire/to-json.js";

export type Styles = Readonly<Record<string, Style>>;

export function fieldsOf(body: unknown): [string, unknown][] {
  // `FormData` and `URLSearchParams` have no members of their own, and would be sent empty.
  if (!isComposite(body) || Symbol.iterator in body) {
    refuse("an object of fields", "body");
  }
  return entriesOf(asItCame(body));
}

/** A field without a style is repeated for each item of a list, and an object in it is JSON. */
function formText(value: unknown, encode: Encode, styles?: Styles): string {
  return fieldsOf(value)
    .map(([name, field]) => {
      const style = own(styles, name) as Style | undefined;
      return style
        ? style(name, field, encode)
        : form()(name, [field].flat(), encode);
    })
    .filter(Boolean)
    .join("&");
}

/** Encodes as a form does, with `+` for a space. */
function formEncode(text: string): string {
  const pair = new URLSearchParams({ name: text }).toString();
  return pair.slice("name=".length);
}

export function formOf(fields: unknown, styles?: Styles): string {
  return formText(fields, formEncode, styles);
}

export function formBody(
  styles?: Styles,
  mediaType = "application/x-www-form-urlencoded",
): Step {
  return bodyStep((body) => ({
    content: typeof body === "string" ? body : formOf(body, styles),
    mediaType,
  }));
}

/** A field whose encoding is JSON. For a list, that speaks of each item. */
export function jsonField(): Style {
  return (name, value, encode) =>
    form()(name, [value].flat().map(toJson), encode);
}

/** A `querystring` parameter that is a form. */
export function formQuery(styles?: Styles): Style {
  return (name, value, encode) =>
    isComposite(value) ? formOf(value, styles) : simple()(name, value, encode);
}
