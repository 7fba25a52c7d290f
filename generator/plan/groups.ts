import type { Operation, Parameter } from "../model/api.js";
import { GROUP_OF } from "../runtime/server/endpoint.js";

export type GroupName = "path" | "query" | "headers" | "cookies";

/** The parameters that one option of a call holds. */
export interface ParameterGroup {
  readonly name: GroupName;
  /** Each under its key in that option. */
  readonly parameters: readonly (Parameter & { readonly wireName: string })[];
  readonly required: boolean;
}

export function groupsOf(operation: Operation): ParameterGroup[] {
  return [...new Set(Object.values(GROUP_OF))].flatMap((name) => {
    const parameters = operation.parameters
      .filter((parameter) => GROUP_OF[parameter.in] === name)
      .map((one) => ({
        ...one,
        name: one.programName ?? one.name,
        wireName: one.name,
      }));
    const required = parameters.some((parameter) => parameter.required);
    return parameters.length > 0 ? { name, parameters, required } : [];
  });
}

export function needsOptions({ parameters, body }: Operation): boolean {
  return Boolean(body?.required) || parameters.some(({ required }) => required);
}

export function queryParameter(
  { parameters }: Operation,
  name: string,
): Parameter | undefined {
  return parameters.find((one) => one.in === "query" && one.name === name);
}
