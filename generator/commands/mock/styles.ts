// Reads values back from the parameter styles of OpenAPI.
import { unescape } from "node:querystring";
import type { Serialization } from "../../model/api.js";
import { isRecord } from "../../model/json.js";
import type { Schema } from "../../model/schema.js";
import type { Coercion } from "./coerce.js";

/** A decoded name, and its value as it was sent, since an encoded delimiter is part of an item. */
export type Pair = readonly [name: string, sent: unknown];

export interface Field extends Pick<Serialization, "style" | "explode"> {
  readonly name: string;
  readonly schema: Schema;
}

export type Decode = (sent: string) => string;

export const decodeForm: Decode = (sent) => unescape(sent.replaceAll("+", " "));

const MAX_BRACKETS = 32;
const DELIMITERS: Partial<Record<Field["style"], RegExp>> = {
  spaceDelimited: /%20|[+ ]/,
  pipeDelimited: /%7C|\|/i,
  tabDelimited: /%09|\t/,
};

export function pairsOf(
  text: string,
  separator: string | RegExp,
  decode: Decode,
): [string, string][] {
  return text
    .split(separator)
    .filter((piece) => piece !== "")
    .map((piece) => {
      const [name = "", ...value] = piece.split("=");
      return [decode(name), value.join("=")];
    });
}

/** `a[b]` belongs to `a`. */
export function stem(name: string): string {
  return /^[^[]+(?=\[.*\]$)/s.exec(name)?.[0] ?? name;
}

/** Puts the values of `a[b][0]=1&a[c][]=2` where their brackets say. */
function nested(pairs: readonly Pair[], prefix: string): unknown {
  const root: Record<string, unknown> = Object.create(null);
  for (const [index, [name, value]] of pairs.entries()) {
    const keys = name
      .slice(prefix.length + 1, -1)
      .split("][", MAX_BRACKETS)
      .map((key) => key || String(index));
    const last = keys.pop()!;
    let holder = root;
    for (const key of keys) {
      if (!isRecord(holder[key])) holder[key] = Object.create(null);
      holder = holder[key] as Record<string, unknown>;
    }
    const earlier = holder[last];
    if (Array.isArray(earlier)) earlier.push(value);
    else holder[last] = earlier === undefined ? value : [earlier, value];
  }
  return root;
}

/** Reads the values of one place in a request, such as its query. */
export class StyleReader {
  private readonly coercion: Coercion;
  private readonly decode: Decode;

  constructor(coercion: Coercion, decode: Decode) {
    this.coercion = coercion;
    this.decode = decode;
  }

  /** A path or header value. `undefined` where it lacks the prefix of its style. */
  fromText(field: Field, sent: string): unknown {
    if (field.style === "matrix") {
      return sent.startsWith(";")
        ? this.fromPairs(field, pairsOf(sent, ";", this.decode), [])
        : undefined;
    }
    if (field.style !== "label")
      return this.delimited(field, sent, DELIMITERS[field.style] ?? /\s*,\s*/);
    return sent.startsWith(".")
      ? this.delimited(field, sent.slice(1), field.explode ? "." : ",")
      : undefined;
  }

  /** A value of a query, a cookie header or a form; `undefined` where it is absent. `others` are the other fields. */
  fromPairs(
    field: Field,
    pairs: readonly Pair[],
    others: readonly string[],
  ): unknown {
    const { coercion } = this;
    const { name, schema } = field;
    const decoded = ([key, sent]: Pair): Pair => [
      key,
      typeof sent === "string" ? this.decode(sent) : sent,
    ];
    const bracketed = pairs.filter(
      ([key]) => key.startsWith(`${name}[`) && key.endsWith("]"),
    );
    if (bracketed.length > 0)
      return coercion.typed(nested(bracketed.map(decoded), name), schema);

    const own = pairs.filter(([key]) => key === name);
    const [first] = own;
    if (!first) {
      if (
        !field.explode ||
        field.style === "deepObject" ||
        !coercion.allows(schema, "object")
      )
        return undefined;
      // An exploded object leaves no trace of its own name.
      const keys = coercion.keys(schema);
      const isMap = keys.length === 0 && !coercion.allows(schema, "string");
      const members = pairs.filter(([key]) =>
        isMap ? !others.includes(stem(key)) : keys.includes(stem(key)),
      );
      return members.length > 0
        ? this.object(schema, members.map(decoded))
        : undefined;
    }
    if (own.length === 1 && !field.explode && typeof first[1] === "string") {
      return this.delimited(field, first[1], DELIMITERS[field.style] ?? ",");
    }
    const values = own.map((pair) => decoded(pair)[1]);
    return coercion.typed(values.length === 1 ? values[0] : values, schema);
  }

  private object(schema: Schema, members: readonly Pair[]): unknown {
    const bracketed = members.map(([key, value]): Pair => [
      `[${stem(key)}]${key.slice(stem(key).length)}`,
      value,
    ]);
    return this.coercion.typed(nested(bracketed, ""), schema);
  }

  private delimited(
    { schema, explode }: Field,
    sent: string,
    delimiter: string | RegExp,
  ): unknown {
    const { coercion, decode } = this;
    const pieces = sent === "" ? [] : sent.split(delimiter);
    const readings: unknown[] = [];
    if (coercion.allows(schema, "array"))
      readings.push(coercion.typed(pieces.map(decode), schema));
    if (
      coercion.allows(schema, "object") &&
      (explode || pieces.length % 2 === 0)
    ) {
      const members = explode
        ? pairsOf(sent, delimiter, decode)
        : pieces.flatMap((key, index) =>
            index % 2 === 0 ? [[decode(key), pieces[index + 1]!] as const] : [],
          );
      readings.push(
        this.object(
          schema,
          members.map(([key, value]) => [key, decode(value)]),
        ),
      );
    }
    return coercion.best(
      [...readings, coercion.typed(decode(sent), schema)],
      schema,
    );
  }
}
