import { wireCheck } from "../../checks/evaluate.js";
import type { Api, Content, Operation } from "../../model/api.js";
import type { Names } from "../../plan/names/names.js";
import { factory } from "../../runtime/mock/factory.js";
import * as wholes from "../../runtime/mock/routes.js";
import type { Shape } from "../../runtime/mock/shape.js";
import * as streams from "../../runtime/mock/streams.js";
import { contentCall } from "../../values/contents.js";
import { routeFacts } from "../../values/route-facts.js";
import { Shapes } from "../../values/shapes.js";

export type LiveRoute = wholes.Route & { readonly operation: Operation };

/** Shapes whose factories and checks run here, with no code generated. */
export function liveShapes({ definitions }: Api, names: Names): Shapes {
  const factories = new Map<string, Shape>();
  const shapes: Shapes = new Shapes(definitions, {
    factory(id) {
      const made =
        factories.get(id) ??
        factory(
          names.definition(id).type,
          wireCheck({ kind: "ref", id }, definitions) as (
            value: unknown,
          ) => value is unknown,
          () => shapes.ofDefinition(id),
        );
      factories.set(id, made);
      return made;
    },
    check: (schema) => wireCheck(schema, definitions),
    example: (value) => value,
  });
  return shapes;
}

/** The routes that a generated `mocks.ts` would hold. */
export function liveRoutes(api: Api, names: Names): LiveRoute[] {
  const shapes = liveShapes(api, names);
  const makers = { ...wholes, ...streams };
  const live = (content: Content): wholes.Content => {
    const call = contentCall(content, shapes);
    return call.maker === "bytes"
      ? makers.bytes(call.mediaType)
      : makers[call.maker](call.shape, call.mediaType);
  };
  return api.operations.map((operation) => {
    const { method, path } = operation;
    const responses = operation.responses.map(({ status, contents }) => [
      status,
      contents.map(live),
    ]);
    const rest = routeFacts(operation, api);
    return {
      ...wholes.route(`${method} ${path}`, Object.fromEntries(responses), rest),
      operation,
    };
  });
}
