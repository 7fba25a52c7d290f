// The values that a response's Link Objects give to other operations. A link's `server` is never read.
import type { Parameter } from "../../../model/api.js";
import type { Plan } from "../../../plan/plan.js";
import { SpecNode } from "../../../spec/load/node.js";
import type { Answered } from "./exchange.js";
import type { Probe } from "./requests.js";

const EXPRESSION =
  /^\$(request|response)\.(?:body(?:#(.*))?|(path|query|header)\.(.+))$/;

function evaluated(written: unknown, probe: Probe, answer: Answered): unknown {
  if (typeof written !== "string") return written;
  const [, side, pointer = "", place, name] = EXPRESSION.exec(written) ?? [];
  if (!side) {
    return written.startsWith("$")
      ? undefined
      : written.replace(/\{(\$[^{}]+)\}/g, (_, inner) =>
          String(evaluated(inner, probe, answer)),
        );
  }
  if (!place) {
    const body = side === "request" ? probe.body : answer.data;
    return new SpecNode(body, "").at(pointer).value;
  }
  if (side === "response")
    return new Map(answer.headers).get(name!.toLowerCase());
  return [...probe.values].find(
    ([one]) => one.in === place && one.name === name,
  )?.[1].value;
}

export function linkedValues(
  probe: Probe,
  answer: Answered,
  { spec, operations }: Plan,
): [Parameter, unknown][] {
  const at = answer.declared?.at;
  return (at ? spec.nodeAt(at).get("links").members() : []).flatMap((node) => {
    const link = node.get("$ref").exists
      ? (spec.peek(node.get("$ref")) ?? node)
      : node;
    const id = link.get("operationId").text;
    const reference = link.get("operationRef");
    const referred = reference.exists ? spec.peek(reference) : undefined;
    const target = operations.find((one) =>
      id === undefined
        ? spec.nodeAt(one.at).id === referred?.id
        : one.id === id,
    );
    return link
      .get("parameters")
      .members()
      .flatMap<[Parameter, unknown]>(({ key, value }) => {
        const parameter = target?.parameters.find((one) =>
          [one.name, `${one.in}.${one.name}`].includes(key),
        );
        return parameter ? [[parameter, evaluated(value, probe, answer)]] : [];
      });
  });
}
