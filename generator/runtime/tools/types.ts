import type { Codec } from "../checks/codec.js";
import type { Check } from "../checks/issues.js";
import type { OperationInfo } from "../client/operation.js";
import type { JsonSchema, LinkedSchema } from "../json-schema/json-schema.js";
import type { StandardJsonSchema } from "../json-schema/standard-json-schema.js";

export type Arguments = Record<string, unknown>;

export type ToolContent =
  | { type: "text"; text: string }
  | { type: "image"; data: string; mimeType: string }
  | { type: "audio"; data: string; mimeType: string }
  | {
      type: "resource";
      resource: { uri: string; blob: string; mimeType: string };
    };

/** The result of a tool, as MCP has it. */
export type ToolResult = {
  content: ToolContent[];
  isError?: boolean;
  structuredContent?: Record<string, unknown>;
};

export type ToolAnnotations = {
  readonly readOnlyHint: boolean;
  /** Absent where the method does not tell, which MCP reads as `true`. */
  readonly destructiveHint?: boolean;
  readonly idempotentHint: boolean;
  readonly openWorldHint: boolean;
  /** WebMCP's: the user may want to confirm a call. */
  readonly consequentialHint: boolean;
  /** WebMCP's: the result may hold text that others wrote. */
  readonly untrustedContentHint: boolean;
};

export interface ToolOperation extends OperationInfo {
  readonly tags: readonly string[];
}

export type ObjectSchema = JsonSchema & { type: "object" };

export interface Tool {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly annotations: ToolAnnotations;
  /** Plain JSON Schema, with no references. */
  readonly inputSchema: ObjectSchema;
  /** The same as a Standard Schema and a Standard JSON Schema. */
  readonly schema: StandardJsonSchema<Arguments>;
  /** With the option `outputSchema`: plain JSON Schema of the result's `structuredContent`. */
  readonly outputSchema?: ObjectSchema;
  /** The same as a Standard Schema and a Standard JSON Schema. */
  readonly resultSchema?: StandardJsonSchema<Record<string, unknown>>;
  /** What the tool calls. The tools of `searchTools` have none. */
  readonly operation?: ToolOperation;
  /** Checks the input and makes the call. A failure is a result with `isError`, never a rejection. */
  readonly execute: (
    input?: unknown,
    options?: { readonly signal?: AbortSignal | undefined },
  ) => Promise<ToolResult>;
}

export type Group = "path" | "query" | "headers" | "cookies";

/** Values by place and name. Those of `body` are its top-level properties. */
export type Fixed = {
  readonly [Name in Group | "body"]?:
    Readonly<Record<string, unknown>> | undefined;
};

export interface ToolOptions {
  /** Sent wherever an operation has that argument. A model can neither set nor see them. */
  readonly fixed?: Fixed | undefined;
  /**
   * Whether a fixed value that an answer repeats is masked, as a credential always is.
   * @default true
   */
  readonly maskFixed?: boolean | undefined;
  /**
   * A longer result is cut, and says so.
   * @default 50000
   */
  readonly maxResultBytes?: number | undefined;
  /**
   * A larger image or audio file is left out, and the result says so.
   * @default 3000000
   */
  readonly maxMediaBytes?: number | undefined;
  /** Gives each tool an `outputSchema`, and each success a `structuredContent`. */
  readonly outputSchema?: boolean | undefined;
  /** Gets the error of each call that fails, of which a model is told only a part. */
  readonly onError?: ((error: unknown) => unknown) | undefined;
}

/** Names of tools, functions or tags; or a test. */
export type ToolFilter =
  readonly string[] | ((operation: ToolOperation) => boolean);

export interface CreateToolsOptions extends ToolOptions {
  /** Keeps only the tools whose method changes nothing. */
  readonly readOnly?: boolean | undefined;
  readonly include?: ToolFilter | undefined;
  /** Wins over `include`. */
  readonly exclude?: ToolFilter | undefined;
}

/** A parameter or a body. */
export interface Value extends LinkedSchema {
  readonly check: Codec;
  readonly required?: boolean;
  /** Present where the value holds a scalar to decode. */
  readonly revive?: (value: unknown, check: Check) => unknown;
  readonly holdsBigints?: boolean;
  /** The members of an object in it are sent under their own names, beside the other fields. */
  readonly spreads?: boolean;
}

export interface Body extends Value {
  /** Where it is not the operation's first. */
  readonly contentType?: string;
  /** Whether the body is a file, or else which of its properties hold files. */
  readonly files?: true | readonly string[];
}

/** An operation, as generated code describes it to `toolOf`. */
export interface ToolSpec {
  readonly name: string;
  /** Where the function's name is not fit for a tool. */
  readonly functionName?: string;
  readonly title: string;
  readonly description: string;
  readonly method: string;
  readonly path: string;
  readonly tags?: readonly string[];
  readonly parameters?: {
    readonly [Name in Group]?: Readonly<Record<string, Value>>;
  };
  /** The names of credentials and cookies, which only `fixed` can set. */
  readonly withheld?: { readonly [Name in Group]?: readonly string[] };
  readonly body?: Body;
  /** The JSON body of a success. */
  readonly result?: Value;
}
