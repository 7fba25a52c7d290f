import type {
  ApiResponse,
  Content,
  Operation,
  Parameter,
  RequestBody,
} from "../../model/api.js";
import { briefType } from "../../kit/brief-type.js";
import { codeBlock, codeSpan, prose } from "../../kit/markdown.js";
import type { EmitContext, Module } from "../../kit/module.js";
import { isStream, outcomesOf } from "../../plan/outcomes.js";
import { groupsOf } from "../client/operations/parameters.js";
import { literal, propertyAccess } from "../../kit/text.js";
import { exampleOf } from "./example.js";
import { lead, listItem, serverItem } from "./parts.js";

function contentsText(
  contents: readonly Content[],
  context: EmitContext,
): string {
  const texts = contents.map((content) => {
    const type = codeSpan(briefType(content.schema, context));
    if (isStream(content)) return `a stream of ${type}`;
    const isPlain =
      contents.length === 1 && content.mediaType === "application/json";
    return isPlain ? type : `${type} as ${codeSpan(content.mediaType)}`;
  });
  return texts.join(" or ") || "no body";
}

function parameterItem(
  group: string,
  parameter: Parameter,
  context: EmitContext,
): string {
  const { name, schema, required, deprecated, description } = parameter;
  const fallback = schema.notes?.default;
  return listItem(
    codeSpan(group + propertyAccess(name)),
    [
      codeSpan(briefType(schema, context)),
      required && "required",
      deprecated && "deprecated",
      fallback !== undefined && `default ${codeSpan(literal(fallback))}`,
    ],
    description ?? schema.notes?.description,
  );
}

function bodyItem(
  { contents, required, description }: RequestBody,
  context: EmitContext,
): string {
  return listItem(
    "`body`",
    [contentsText(contents, context), required && "required"],
    description,
  );
}

function responseItem(
  { status, contents, description }: ApiResponse,
  context: EmitContext,
): string {
  const label = status === "default" ? "Any other" : `${status}`;
  return listItem(label, [contentsText(contents, context)], description);
}

function needsText({ security }: Operation): string | false {
  const alternatives = security
    .filter((names) => names.length > 0)
    .map((names) => names.map(codeSpan).join(" and "));
  const verb = alternatives.length < security.length ? "Takes" : "Needs";
  return alternatives.length > 0 && `${verb} ${alternatives.join(" or ")}.`;
}

/** The blocks that describe one operation. */
export function operationBlocks(
  operation: Operation,
  heading: string,
  page: Module,
): string[] {
  const { context } = page;
  const { call, items, error } = context.names.operation(operation);
  const { method, path, summary, description, deprecated, body } = operation;
  const { successes, failures } = outcomesOf(operation);
  const section = (title: string, rows: readonly string[]): string[] =>
    rows.length > 0 ? [title, rows.join("\n")] : [];
  const facts = [
    `${codeSpan(`${method} ${path}`)}.`,
    deprecated && "**Deprecated.**",
    needsText(operation),
    items && `${codeSpan(items)} yields the items of every page.`,
  ];
  const options = [
    ...groupsOf(operation).flatMap(([group, parameters]) =>
      parameters.map((parameter) => parameterItem(group, parameter, context)),
    ),
    ...(body ? [bodyItem(body, context)] : []),
  ];
  return [
    `${heading} ${codeSpan(call)}`,
    ...new Set([prose(summary ?? ""), lead(description)]),
    facts.filter(Boolean).join(" "),
    // Prettier would parse every example, which is most of the time that a page takes.
    `<!-- prettier-ignore -->\n${codeBlock("ts", exampleOf(operation, page))}`,
    ...section("Servers:", operation.servers.map(serverItem)),
    ...section("Options:", options),
    ...section(
      "Result:",
      successes.map((one) => responseItem(one, context)),
    ),
    ...section(
      `Errors (${codeSpan(error)}):`,
      failures.map((one) => responseItem(one, context)),
    ),
  ];
}
