// What a plugin is, and what it is given. All of it is public.
import type { Schema } from "../../model/schema.js";
import type { Json } from "../../support/json.js";

/** Adds files to a client. */
export interface Plugin {
  /** Errors and warnings name the plugin by this. */
  readonly name: string;
  /** It may be called more than once in a run, so it should do nothing but add files. */
  emit(api: Api, files: Files): void | Promise<void>;
}

/** Gives a plugin its type. */
export function definePlugin(plugin: Plugin): Plugin {
  return plugin;
}

/** Something that the client exports. `file.use` imports it. */
export interface ClientSymbol {
  readonly name: string;
}

export interface Api {
  readonly title: string;
  readonly description?: string;
  readonly operations: readonly Operation[];
  /** In the order of their names. */
  readonly schemas: readonly NamedSchema[];
  /** The schema that one of the kind `"ref"` refers to. */
  schema(id: string): NamedSchema;
  /** `ApiClient` */
  readonly clientType: ClientSymbol;
  readonly createClient: ClientSymbol;
  readonly callError: ClientSymbol;
  /** Reports a warning, at its subject's place in the spec. `mend` says what to do about it. */
  warn(
    message: string,
    subject?: Operation | NamedSchema | Schema,
    mend?: string,
  ): void;
}

export interface Operation {
  /** The name of its function: `getPet`. */
  readonly name: string;
  /** The `operationId`, as the spec writes it. */
  readonly id?: string;
  /** In capitals: `GET`. */
  readonly method: string;
  readonly path: string;
  readonly tags: readonly string[];
  readonly summary?: string;
  readonly description?: string;
  readonly deprecated: boolean;
  readonly parameters: readonly Parameter[];
  readonly body?: {
    readonly required: boolean;
    readonly contents: readonly Content[];
  };
  readonly responses: readonly {
    /** Also a range such as `"4XX"`, or `"default"`. */
    readonly status: number | string;
    readonly isSuccess: boolean;
    readonly contents: readonly Content[];
  }[];
  /** Whether a call must be given options. */
  readonly needsOptions: boolean;
  readonly function: ClientSymbol;
  /** `GetPetOptions` */
  readonly optionsType: ClientSymbol;
  /** `GetPetError` */
  readonly errorType: ClientSymbol;
  /** `listPetsItems`, where it pages. */
  readonly items?: ClientSymbol;
  /** `listPetsPages`, likewise. */
  readonly pages?: ClientSymbol;
}

export interface Parameter {
  /** Its key in a call's options. */
  readonly name: string;
  /** As it is sent, and as `path` has it. It differs under `fieldNames`. */
  readonly wireName: string;
  /** The option of a call that holds it. */
  readonly in: "path" | "query" | "headers" | "cookies";
  readonly required: boolean;
  readonly description?: string;
  readonly deprecated: boolean;
  readonly schema: Schema;
}

export interface Content {
  readonly mediaType: string;
  readonly isStream: boolean;
  /** The body or, of a stream, one item. */
  readonly schema: Schema;
}

export interface NamedSchema {
  /** The name of its type: `Pet`. */
  readonly name: string;
  readonly schema: Schema;
  readonly type: ClientSymbol;
  /** `isPet` */
  readonly guard: ClientSymbol;
}

export interface Files {
  /** Adds a text file of any type, by its path in the client's folder: `hooks/pets.tsx`. */
  add(path: string): PluginFile;
}

/** Imports, comments and types are for scripts, and throw in any other file. */
export interface PluginFile {
  /** Adds lines. Text from the spec must first pass through `literal`, `key`, `comment` or `identifier`. */
  print(...lines: string[]): void;
  /** Gives the name to write for an export of the client, and sees to its import. */
  use(symbol: ClientSymbol): string;
  /** The same for a package. `name` is as in an import: `"useId"`, `"type Key"`, `"default as useSWR"` or `"* as v"`. */
  import(name: string, from: string): string;
  /** A global such as `Promise`, which a name from the spec may hide. */
  global(name: string): string;
  /** A value as code. In any other file it is JSON. */
  literal(value: Json | RegExp): string;
  /** A property's name in an object literal. */
  key(name: string): string;
  /** A doc comment of these paragraphs. It is empty where none has text. */
  comment(...paragraphs: (string | undefined)[]): string;
  /** A legal name from any text. No two calls in a file give the same. */
  identifier(text: string): string;
  /** The type of a schema's values. */
  type(schema: Schema): string;
  /** The type that a call of the operation resolves to. */
  resultType(operation: Operation): string;
  /** In TypeScript, a function `(value: unknown) => boolean` that tests a schema as the client's guards do. */
  guard(schema: Schema): string;
}
