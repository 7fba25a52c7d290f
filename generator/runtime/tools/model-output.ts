// Unless it is told otherwise, the `ai` package gives a result to the model as JSON, with an image as text in it.
import type { ToolContent, ToolResult } from "./types.js";

type ModelPart =
  | { type: "text"; text: string }
  | { type: "image-data"; data: string; mediaType: string };

type ModelOutput =
  | { type: "error-text"; value: string }
  | { type: "content"; value: ModelPart[] };

/** Providers refuse a whole request for a file that they cannot read in a tool's result, so only images go. */
function modelPartOf(content: ToolContent): ModelPart {
  if (content.type === "text") return content;
  if (content.type === "image")
    return {
      type: "image-data",
      data: content.data,
      mediaType: content.mimeType,
    };
  const { mimeType } = content.type === "audio" ? content : content.resource;
  return {
    type: "text",
    text: `The call succeeded. Its ${mimeType} cannot be shown here.`,
  };
}

/** The `toModelOutput` of a tool of the `ai` package. It shows an image as an image, and a failure as an error. */
export function toModelOutput({ output }: { output: unknown }): ModelOutput {
  // `tool()` checks this function before it has inferred what `execute` gives.
  const { content, isError } = output as ToolResult;
  const value = content.map(modelPartOf);
  if (!isError) return { type: "content", value };
  const texts = value.flatMap((part) =>
    part.type === "text" ? part.text : [],
  );
  return { type: "error-text", value: texts.join("\n") };
}
