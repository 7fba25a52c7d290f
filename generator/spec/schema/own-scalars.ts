// Which schemas the option `scalars` gives a type of the user's.
import type { Api } from "../../model/api.js";
import type { OwnScalar, Schema } from "../../model/schema.js";
import { mapDefinitions } from "../../model/uses.js";
import { mapChildren } from "../../model/walk.js";
import type { ReadSettings } from "../../project/options.js";

/** `key` is a format or the name of a schema. */
export function ownScalar(
  key: string | undefined,
  { scalars = {} }: ReadSettings,
): OwnScalar | undefined {
  if (key === undefined || !Object.hasOwn(scalars, key)) return undefined;
  const [, file, exported] = /^(.*)#(.*)$/s.exec(scalars[key]!)!;
  return { key, file: file!, exported: exported! };
}

/** A schema's name counts for more than its format. */
export function applyNamedScalars(api: Api, settings: ReadSettings): Api {
  if (!settings.scalars) return api;
  const apply = (
    schema: Schema,
    scalar: OwnScalar,
    trail: readonly string[],
  ): Schema => {
    switch (schema.kind) {
      case "string":
        return { ...schema, scalar, date: undefined };
      case "number":
        return { ...schema, scalar, bigint: undefined };
      case "ref":
        if (trail.includes(schema.id)) return schema;
        return apply(api.definitions.get(schema.id)!.schema, scalar, [
          ...trail,
          schema.id,
        ]);
      case "union":
      case "intersection":
        return mapChildren(schema, (member) => apply(member, scalar, trail));
      default:
        return schema;
    }
  };
  return mapDefinitions(api, (schema, { id, name, declared }) => {
    const scalar = declared ? ownScalar(name, settings) : undefined;
    return scalar ? apply(schema, scalar, [id]) : schema;
  });
}
