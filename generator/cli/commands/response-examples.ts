import { wireCheck } from "../../model/checks/evaluate.js";
import type { ApiResponse } from "../../model/api.js";
import type { Plan } from "../../plan/plan.js";
import { measuredIssuesOf, type MeasuredReport } from "./measured-issues.js";

/** A status that a response covers: for a range or `default`, one that has no response of its own. */
function statusFor(
  { status }: ApiResponse,
  all: readonly ApiResponse[],
): number | undefined {
  if (typeof status === "number") return status;
  const isFree = (key: unknown): boolean =>
    all.every((other) => other.status !== key);
  const ranges =
    status === "default" ? ["5XX", "4XX", "3XX"].filter(isFree) : [status];
  return ranges
    .flatMap((range) =>
      Array.from({ length: 100 }, (_, index) => Number(range[0]) * 100 + index),
    )
    .find(isFree);
}

/** For each example of a response, what a call would report if the server sent it. One that fits has no issues. */
export function checkResponseExamples({
  operations,
  api,
}: Plan): MeasuredReport[] {
  return operations.flatMap(({ names, responses }) =>
    responses.flatMap((response) => {
      const status = statusFor(response, responses);
      if (status === undefined) return [];
      return response.contents.flatMap(({ mediaType, schema, examples }) =>
        examples.map((example) => {
          const issues = measuredIssuesOf(
            wireCheck(schema, api.definitions),
            example.value,
            // An example is in the spec already.
            () => true,
          );
          return {
            operation: names.call,
            status,
            contentType: mediaType,
            issues,
          };
        }),
      );
    }),
  );
}
