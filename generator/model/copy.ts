// Changes to the read-only model. Most passes change little, so what stays the same is not copied.
import type { Schema } from "./schema.js";

export type Change = (child: Schema) => Schema;

export function mapList<T>(
  list: readonly T[],
  change: (item: T) => T,
): readonly T[] {
  let copy: T[] | undefined;
  for (let index = 0; index < list.length; index++) {
    const item = change(list[index]!);
    if (item !== list[index]) (copy ??= [...list])[index] = item;
  }
  return copy ?? list;
}

export function updated<T extends object>(original: T, fields: Partial<T>): T {
  for (const key in fields) {
    if (fields[key] !== original[key])
      return Object.assign({}, original, fields);
  }
  return original;
}

export function changeInside<T extends { schema: Schema }>(
  holder: T,
  change: Change,
): T {
  const schema = change(holder.schema);
  return schema === holder.schema ? holder : { ...holder, schema };
}
