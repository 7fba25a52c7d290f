import type { Plan } from "../../../plan/plan.js";
import type { SpecNode } from "../../../spec/load/node.js";

/** For each object of the spec that a request uses, the name of the first function whose request does. */
export function requestUsers({ operations, spec }: Plan): Map<unknown, string> {
  const users = new Map<unknown, string>();
  for (const { names, at, parameters } of operations) {
    // In Swagger 2.0 the body is among the operation's parameters.
    const operation = spec.nodeAt(at);
    const pending: SpecNode[] = [
      operation.get("requestBody"),
      operation.get("parameters"),
      ...parameters
        .map((parameter) => spec.nodeAt(parameter.at))
        .filter((node) => node.get("in").exists),
    ];
    for (let node; (node = pending.pop());) {
      if (
        typeof node.value !== "object" ||
        node.value === null ||
        users.has(node.value)
      )
        continue;
      users.set(node.value, names.call);
      const target =
        node.get("$ref").text === undefined
          ? undefined
          : spec.peek(node.get("$ref"));
      for (const next of [node.members(), node.items(), target ?? []].flat())
        pending.push(next);
    }
  }
  return users;
}
