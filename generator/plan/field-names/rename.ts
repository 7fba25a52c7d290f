// Under `fieldNames`, outputs see the model with the program's names. Each object keeps those of the wire beside them.
import type { Api, Operation, Parameter } from "../../model/api.js";
import { factsOf } from "../../model/facts.js";
import { holdsRenamed } from "../../model/revival.js";
import type {
  Definitions,
  Example,
  ObjectSchema,
  Schema,
} from "../../model/schema.js";
import { mapKind, mapRoots, usedSchemas } from "../../model/uses.js";
import { appliedWith, mapChildren } from "../../model/walk.js";
import { groupBy } from "../../support/collections.js";
import type { Report } from "../../support/diagnostics/diagnostic.js";
import type { Location } from "../../support/diagnostics/location.js";
import type { Json } from "../../support/json.js";
import { GROUP_OF } from "../../runtime/server/endpoint.js";
import type { Paging, Path } from "../paging/paging.js";
import { Meetings, namesIn } from "./meetings.js";
import { camelName } from "./spelling.js";
import { liveRenaming } from "./tables.js";

function reportMeeting(
  names: readonly string[],
  at: Location,
  report: Report,
): void {
  const listed = names
    .map((name) => JSON.stringify(name))
    .sort()
    .join(" and ");
  report({
    code: "field-name-clash",
    at,
    message: `${listed} would share the name ${JSON.stringify(camelName(names[0]!))}, so they keep their own.`,
    mend: "Use them as they are, or remove one with an overlay.",
    oncePerKind: true,
  });
}

function headerSchemas({ operations }: Api): Schema[] {
  return operations.flatMap(({ responses }) =>
    responses.flatMap(({ headers = [] }) =>
      headers.map(({ schema }) => schema),
    ),
  );
}

/** Gives the parts of one API the program's names. */
export class FieldNames {
  /** Its operations are in the order of the original's. */
  readonly api: Api;
  private readonly wire: Api;
  private readonly meetings: Meetings;
  private readonly renamed = new Map<Schema, Schema>();

  constructor(wire: Api, report: Report) {
    this.wire = wire;
    this.meetings = new Meetings(
      [...usedSchemas(wire), ...headerSchemas(wire)],
      wire.definitions,
    );
    for (const { object, names } of this.meetings.found) {
      const at =
        object.at ??
        object.properties.find(({ schema }) => schema.at)?.schema.at;
      if (at) reportMeeting(names, at, report);
    }
    const api = mapRoots(wire, this.schema);
    const operations = api.operations.map((one) => this.operation(one, report));
    this.api = withExamplesRenamed({ ...api, operations });
  }

  /** A rule that was fitted to an operation of the original. `index` is its position. */
  paging(paging: Paging, index: number): Paging {
    const { responses, body } = this.wire.operations[index]!;
    const answers = responses
      .filter(({ status }) => !/^[45]/.test(`${status}`))
      .flatMap(({ contents }) => contents);
    const inAnswer = (path: Path): Path => this.path(answers, path);
    const parameterPath = ([group, ...rest]: Path): Path => {
      if (group === "body") return [group, ...this.path(body!.contents, rest)];
      const position = this.wire.operations[index]!.parameters.findIndex(
        (one) => GROUP_OF[one.in] === group && one.name === rest[0],
      );
      const { name, programName = name } =
        this.api.operations[index]!.parameters[position]!;
      const parameter = this.wire.operations[index]!.parameters[position]!;
      return [group!, programName, ...this.path([parameter], rest.slice(1))];
    };
    return {
      ...paging,
      item: this.schema(paging.item),
      items: inAnswer(paging.items),
      ...(paging.hasMore && { hasMore: inAnswer(paging.hasMore) }),
      ...("next" in paging && { next: inAnswer(paging.next) }),
      ...("pageCount" in paging &&
        paging.pageCount && { pageCount: inAnswer(paging.pageCount) }),
      ...("parameter" in paging && {
        parameter: parameterPath(paging.parameter),
        wireParameter: paging.parameter,
      }),
    };
  }

  private path(roots: readonly { schema: Schema }[], path: Path): Path {
    const { definitions } = this.wire;
    let schemas = roots.map(({ schema }) => schema);
    return path.map((key) => {
      const applied = schemas.flatMap((one) => appliedWith(one, definitions));
      schemas = applied.flatMap((one) =>
        one.kind === "array"
          ? [one.items]
          : (factsOf(definitions).properties(one).get(key)?.schema ?? []),
      );
      return this.nameAmong(applied, key);
    });
  }

  /** The name that the first schema to declare a key gives it. */
  private nameAmong(applied: readonly Schema[], key: string): string {
    const holder = applied.find(
      (one): one is ObjectSchema =>
        one.kind === "object" && namesIn(one).includes(key),
    );
    return holder ? this.meetings.nameOf(key, holder) : key;
  }

  private operation(operation: Operation, report: Report): Operation {
    const placeOf = (one: Parameter): string =>
      `${GROUP_OF[one.in]} ${camelName(one.name)}`;
    const namesakes = groupBy(operation.parameters, placeOf);
    for (const group of namesakes.values()) {
      if (group.length > 1)
        reportMeeting(
          group.map(({ name }) => name),
          group[0]!.at,
          report,
        );
    }
    return {
      ...operation,
      parameters: operation.parameters.map((one) =>
        namesakes.get(placeOf(one))!.length > 1
          ? one
          : { ...one, programName: camelName(one.name) },
      ),
      responses: operation.responses.map((response) => ({
        ...response,
        headers: response.headers?.map((one) => ({
          ...one,
          schema: this.schema(one.schema),
        })),
      })),
    };
  }

  private readonly schema = (
    schema: Schema,
    beside: readonly Schema[] = [],
  ): Schema => {
    const known = this.renamed.get(schema);
    if (known) return known;
    const siblings = schema.kind === "intersection" ? [schema] : [];
    const inner = mapChildren(schema, (child) => this.schema(child, siblings));
    const renamed = this.itself(inner, schema, beside);
    this.renamed.set(schema, renamed);
    return renamed;
  };

  /** `original` is the schema before its children were renamed, and `beside` what else applies to its value. */
  private itself(
    schema: Schema,
    original: Schema,
    beside: readonly Schema[],
  ): Schema {
    const nameOf = (key: string): string =>
      this.nameAmong(
        [original, ...beside].flatMap((one) =>
          appliedWith(one, this.wire.definitions),
        ),
        key,
      );
    switch (schema.kind) {
      case "object":
        return renamedObject(schema, nameOf);
      case "typeless":
        return {
          ...schema,
          members: schema.members.map((one) =>
            one.kind === "object" ? renamedObject(one, nameOf) : one,
          ),
        };
      case "union":
        return schema.tag
          ? {
              ...schema,
              tag: { ...schema.tag, property: nameOf(schema.tag.property) },
            }
          : schema;
      case "unevaluated":
        return {
          ...schema,
          evaluations: schema.evaluations.map((one) => ({
            ...one,
            keys: renamedKeys(one.keys, nameOf),
          })),
        };
      default:
        return schema;
    }
  }
}

function renamedKeys(keys: Schema, nameOf: (key: string) => string): Schema {
  if (keys.kind !== "enum")
    return mapChildren(keys, (one) => renamedKeys(one, nameOf));
  return {
    ...keys,
    values: keys.values.map((key) =>
      typeof key === "string" ? nameOf(key) : key,
    ),
  };
}

function renamedObject(
  schema: ObjectSchema,
  nameOf: (key: string) => string,
): ObjectSchema {
  const names = new Map(namesIn(schema).map((wire) => [wire, nameOf(wire)]));
  const changed = [...names].filter(([wire, name]) => wire !== name);
  if (changed.length === 0) return schema;
  const rename = (wire: string): string => names.get(wire)!;
  const renameIn = <T extends { name: string }>(one: T): T => ({
    ...one,
    name: rename(one.name),
  });
  return {
    ...schema,
    properties: schema.properties.map(renameIn),
    dependents: schema.dependents?.map(renameIn),
    ignored: schema.ignored?.map(rename),
    withheld: schema.withheld?.map(rename),
    wireNames: new Map(changed.map(([wire, name]) => [name, wire])),
  };
}

/** Examples and defaults are values too. */
function withExamplesRenamed(api: Api): Api {
  const { definitions } = api;
  const renamingOf = liveRenaming(definitions);
  const value = (json: Json, schema: Schema): Json =>
    renamingOf(schema).toProgram(json) as Json;
  const examples = (list: readonly Example[], schema: Schema): Example[] =>
    list.map((one) => ({ ...one, value: value(one.value, schema) }));
  const inHolder = <T extends { schema: Schema; examples: readonly Example[] }>(
    holder: T,
  ): T => ({
    ...holder,
    examples: examples(holder.examples, holder.schema),
  });
  const operations = api.operations.map((operation) => ({
    ...operation,
    parameters: operation.parameters.map(inHolder),
    body: operation.body && {
      ...operation.body,
      contents: operation.body.contents.map(inHolder),
    },
    responses: operation.responses.map((one) => ({
      ...one,
      contents: one.contents.map(inHolder),
    })),
  }));
  return mapKind({ ...api, operations }, "any", (schema) => {
    const { notes } = schema;
    if (!notes || !holdsValues(schema, definitions)) return schema;
    return {
      ...schema,
      notes: {
        ...notes,
        ...(notes.default !== undefined && {
          default: value(notes.default, schema),
        }),
        ...(notes.examples && { examples: examples(notes.examples, schema) }),
      },
    };
  });
}

function holdsValues(schema: Schema, definitions: Definitions): boolean {
  const { notes } = schema;
  return (
    (notes?.default ?? notes?.examples) !== undefined &&
    holdsRenamed(schema, definitions)
  );
}
