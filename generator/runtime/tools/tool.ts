import { withProgramNames } from "./renamed.js";
import type { Issue } from "../checks/issues.js";
import { CallError } from "../client/call-error.js";
import type { Client, Input } from "../client/call-types.js";
import type { Answer, WatchedInput } from "../client/operation.js";
import { release } from "../client/transport/exchange.js";
import { SAFE_METHODS } from "../client/transport/retry.js";
import { MIN_SECRET_LENGTH } from "../client/secrets.js";
import { standardJsonSchema } from "../json-schema/standard-json-schema.js";
import { readArguments } from "./arguments.js";
import {
  errorResult,
  failure,
  NOT_THE_ARGUMENTS,
  refusal,
  statusNote,
} from "./failure.js";
import { readSuccess } from "./result.js";
import { inputSchemaOf, splitOf, type Split } from "./split.js";
import {
  outputSchemaOf,
  structuredContentOf,
  validateStructured,
} from "./structured.js";
import type {
  Arguments,
  ObjectSchema,
  Tool,
  ToolAnnotations,
  ToolOptions,
  ToolResult,
  ToolSpec,
} from "./types.js";

const DEFAULT_MAX_RESULT_BYTES = 50_000;

/** In base64 this stays under the 5 MB that models take. */
const DEFAULT_MAX_MEDIA_BYTES = 3_000_000;

/** A generated function. Its options are checked at run time. */
type Send<ApiClient> = (
  client: ApiClient,
  options: never,
) => { response(): Promise<Response> };

/** What each tool has fixed, so that `createTools` can find a name that none has. */
export const splits = new WeakMap<Tool, Split>();

function annotationsOf(method: string): ToolAnnotations {
  const reads = SAFE_METHODS.includes(method);
  const replaces = method === "PUT" || method === "DELETE";
  // A POST may add a row or erase a disk.
  const isTelling = reads || replaces || method === "PATCH";
  return {
    readOnlyHint: reads,
    ...(isTelling && { destructiveHint: !reads }),
    idempotentHint: reads || replaces,
    openWorldHint: true,
    consequentialHint: !reads,
    untrustedContentHint: true,
  };
}

/** A missing environment variable must not leave a call without its scope. */
function checkOptions(options: ToolOptions): void {
  for (const [place, values] of Object.entries(options.fixed ?? {})) {
    for (const [name, value] of Object.entries(values ?? {})) {
      if (value === undefined)
        throw new TypeError(`fixed.${place}.${name} is undefined.`);
    }
  }
  for (const name of ["maxResultBytes", "maxMediaBytes"] as const) {
    if (!((options[name] ?? 0) >= 0))
      throw new RangeError(`${name} must be a number of bytes.`);
  }
}

/** Every text in a value that is long enough to be told from an ordinary word. */
function textsIn(value: unknown): string[] {
  if (typeof value === "object")
    return Object.values(value ?? {}).flatMap(textsIn);
  const text = String(value);
  return text.length >= MIN_SECRET_LENGTH ? [text] : [];
}

/** Whether an issue is with a fixed value itself, and not with a model's attempt to set it. */
function isFixed({ path, keyword }: Issue, { body }: Split): boolean {
  const [place, name = ""] = path;
  const isNamed = place === "body" && Object.hasOwn(body?.fixed ?? {}, name);
  return isNamed && keyword !== "propertyNames";
}

async function tell({ onError }: ToolOptions, error: unknown): Promise<void> {
  try {
    await onError?.(error);
  } catch {
    // A broken log must not turn a result into a rejection.
  }
}

export function toolOf<ApiClient extends Client>(
  send: Send<ApiClient>,
  client: ApiClient,
  options: ToolOptions = {},
  spec: ToolSpec,
): Tool {
  checkOptions(options);
  const { name, title, description, method, path, tags = [], result } = spec;
  const {
    fixed = {},
    maxResultBytes = DEFAULT_MAX_RESULT_BYTES,
    maxMediaBytes = DEFAULT_MAX_MEDIA_BYTES,
  } = options;
  const split = splitOf(spec, client, fixed);

  const secrets = options.maskFixed === false ? [] : textsIn(fixed);
  const limits = { maxResultBytes, maxMediaBytes };

  async function call(given: Input): Promise<ToolResult> {
    let answer!: Answer;
    const input: WatchedInput = {
      ...given,
      drift: "pass",
      onAnswer: (latest) => (answer = latest),
    };
    await send(client, input as never).response();
    // `response()` also gives a 3xx that the spec declares.
    if (!answer.ok) {
      release(answer.request);
      return errorResult(statusNote(answer.status));
    }
    answer.request.secrets.push(...secrets);
    const { content, whole } = withProgramNames(
      await readSuccess(answer, limits),
      result,
    );
    if (!options.outputSchema) return { content };
    const structuredContent = structuredContentOf(answer.status, whole, result);
    return { content, structuredContent };
  }

  const execute: Tool["execute"] = async (input, context) => {
    const signal = context?.signal;
    try {
      const { options: given, issues } = readArguments(input, split);
      if (issues.length === 0) return await call({ ...given, signal });
      const ofFixed = issues.filter((issue) => isFixed(issue, split));
      if (ofFixed.length === 0) return refusal(issues);
      void tell(options, new CallError("invalid-request", { issues: ofFixed }));
      const others = issues.filter((issue) => !ofFixed.includes(issue));
      return others.length > 0
        ? refusal(others)
        : errorResult(NOT_THE_ARGUMENTS);
    } catch (error) {
      if (signal?.aborted) return errorResult("The call was cancelled.");
      void tell(options, error);
      return failure(error, split, secrets, maxResultBytes);
    }
  };

  // A large API has a thousand tools, of which a search shows few, so a schema is written out when it is asked for.
  let inputSchema: ObjectSchema | undefined;
  const tool: Tool = {
    name,
    title,
    description,
    annotations: annotationsOf(method),
    get inputSchema() {
      return (inputSchema ??= inputSchemaOf(split));
    },
    // The value stays as it came, without what is fixed, since it is then given to `execute`.
    schema: standardJsonSchema<Arguments>(
      (value) => {
        const { issues } = readArguments(value, split);
        return issues.length > 0 ? { issues } : { value: value as Arguments };
      },
      () => tool.inputSchema,
    ),
    ...(options.outputSchema && {
      outputSchema: outputSchemaOf(result),
      resultSchema: standardJsonSchema(
        (value) => validateStructured(value, result),
        () => tool.outputSchema!,
      ),
    }),
    operation: { name: spec.functionName ?? name, method, path, tags },
    execute,
  };
  splits.set(tool, split);
  return tool;
}
