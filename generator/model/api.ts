import type { Style } from "../runtime/server/endpoint.js";
import type { Location } from "../support/diagnostics/location.js";
import type { Definitions, Example, Schema } from "./schema.js";

export interface Server {
  /** The key for the client's `server` option; unique in its list. */
  readonly name: string;
  /** May be relative, and may hold `{variables}`. */
  readonly url: string;
  readonly description?: string;
  readonly variables: readonly ServerVariable[];
}

export interface ServerVariable {
  readonly name: string;
  readonly default: string;
  readonly values?: readonly string[];
  readonly description?: string;
}

export type SecurityScheme = {
  /** The key for the client's `auth` option. */
  readonly name: string;
  readonly description?: string;
} & (
  | {
      readonly kind: "apiKey";
      readonly in: "header" | "query" | "cookie";
      readonly parameter: string;
    }
  | { readonly kind: "basic" }
  /** `Authorization: <prefix> <token>`: bearer, OAuth 2, OpenID and other HTTP schemes. */
  | {
      readonly kind: "token";
      readonly prefix: string;
      /** Present for OAuth 2 and OpenID. */
      readonly oauth?: OAuthUrls;
    }
);

/** Where tokens come from. A URL may be relative to the server's. */
export interface OAuthUrls {
  /** For client credentials. */
  readonly tokenUrl?: string;
  readonly refreshUrl?: string;
  /** The server's metadata, which names its token endpoint. */
  readonly discoveryUrl?: string;
}

export type { Style };

export interface Serialization {
  readonly style: Style;
  readonly explode: boolean;
  readonly allowReserved: boolean;
}

export interface Parameter extends Serialization {
  readonly name: string;
  /** Under `fieldNames`, its key in a call's options. */
  readonly programName?: string;
  readonly in: "path" | "query" | "querystring" | "header" | "cookie";
  readonly required: boolean;
  readonly description?: string;
  readonly deprecated: boolean;
  readonly schema: Schema;
  /** From `content`. The value is then written as this media type, whatever the style. */
  readonly mediaType?: string;
  /** How the fields of a `querystring` parameter are written. */
  readonly encodings?: readonly Encoding[];
  /** A path value that spans several segments, so that its slashes are not encoded. */
  readonly multiSegment?: true;
  /** A path value that the spec lets be empty, by `allowEmptyValue` or a default of `""`. */
  readonly allowsEmpty?: true;
  /** An optional query value that counts as absent where it is empty, by `allowEmptyValue`. */
  readonly omitsEmpty?: true;
  readonly examples: readonly Example[];
  readonly at: Location;
}

/** How one field of a form or a multipart body is written. */
export interface Encoding {
  readonly name: string;
  readonly contentType?: string;
  /** Present where the spec gives any of `style`, `explode` and `allowReserved`. */
  readonly serialization?: Serialization;
}

export type BodyFormat =
  "json" | "text" | "bytes" | "form" | "multipart" | "events" | "lines";

export interface Content {
  /** As declared, in lower case and without parameters. May be a range such as `image/*`. */
  readonly mediaType: string;
  /** The declared parameters that a request sends with the media type, such as `version=2`. */
  readonly mediaTypeParameters?: string;
  readonly format: BodyFormat;
  /** The body; for `events` and `lines`, one item. For `bytes` it is `binary`. */
  readonly schema: Schema;
  /**
   * For `events`, what an item is: the event with its `data` as text, the event with its `data` parsed as
   * JSON, that parsed `data` alone, or the text of `data` alone.
   */
  readonly item?: "event" | "jsonEvent" | "json" | "text";
  /** Among events whose `data` is parsed, some hold plain text. */
  readonly hasTextEvents?: true;
  /** The property of the JSON in `data` that an event's name stands for. Only where that is declared does a server send names. */
  readonly eventTag?: {
    readonly property: string;
    readonly isDeclared: boolean;
  };
  /** The text that ends a stream, where the spec declares one. */
  readonly endMark?: string;
  /** The boolean of a request that asks for this stream, where the spec names one. */
  readonly chosenBy?: string;
  /** An alternate representation of a JSON response that cannot be checked, such as XML. A call must ask for it with `accept`. */
  readonly isAlternate?: true;
  /** Where `schema` is written. Variants of one media type have one each. */
  readonly schemasAt?: readonly Location[];
  /** The spec promises nothing about this response, so any body passes under any media type, and so does none. */
  readonly allowsAnyBody?: true;
  /** A JSON array that may also come as JSON Lines. */
  readonly allowsLines?: true;
  readonly encodings: readonly Encoding[];
  readonly examples: readonly Example[];
}

export interface RequestBody {
  readonly required: boolean;
  readonly description?: string;
  /** Never empty. The first is sent unless the caller chooses. */
  readonly contents: readonly Content[];
}

export type Status = number | `${1 | 2 | 3 | 4 | 5}XX` | "default";

/** A header parameter of a response. Its name is in lower case, and its schema refers to no definition. */
export interface ResponseHeader extends Parameter {
  /** The name as the spec writes it. */
  readonly writtenName: string;
}

export interface ApiResponse {
  readonly status: Status;
  readonly description?: string;
  /** Empty where no body is declared. */
  readonly contents: readonly Content[];
  /** Sorted by name, without `content-type`, which OpenAPI says to ignore. */
  readonly headers?: readonly ResponseHeader[];
  /** The Response Object, where the spec has one. */
  readonly at?: Location;
}

/** A paging rule from an extension, in the words of the `pagination` option. The plan checks that it fits. */
export interface PagingHint {
  readonly extension: string;
  readonly rule: unknown;
  readonly at: Location;
}

/** What the vendor's own SDK calls an operation: `client.pets.list()`. */
export interface SdkName {
  readonly group?: string;
  readonly method?: string;
}

export interface Operation {
  readonly id?: string;
  readonly sdkName?: SdkName;
  /** The name by which `include` chose its function, which keeps that name whatever else is left out. */
  readonly chosenAs?: string;
  /** An entry of `include` names it, so it is kept even where it is not `"used"`. */
  readonly isListed?: boolean;
  /** As sent: `GET`. */
  readonly method: string;
  readonly path: string;
  readonly tags: readonly string[];
  readonly summary?: string;
  readonly description?: string;
  readonly deprecated: boolean;
  /** Those of the path item too. Every `{name}` in the path has one. */
  readonly parameters: readonly Parameter[];
  readonly body?: RequestBody;
  /** Exact statuses, then ranges, then `default`. */
  readonly responses: readonly ApiResponse[];
  /** Alternatives, each a list of scheme names sent together. An empty one makes credentials optional. */
  readonly security: readonly (readonly string[])[];
  /** For each of the spec's security requirements, the scopes that each of its schemes must have. */
  readonly scopes: readonly ReadonlyMap<string, readonly string[]>[];
  /** Empty unless the operation or its path overrides the API's servers. */
  readonly servers: readonly Server[];
  readonly pagingHints: readonly PagingHint[];
  readonly at: Location;
}

/** The body of a webhook or a callback, which the API sends to us, in one of its media types. */
export interface Payload extends Pick<
  Content,
  "mediaType" | "format" | "schema" | "encodings"
> {
  /** The webhook's key. For a callback, the operation's id and the callback's key. */
  readonly webhook: string;
  /** The words that the name of its type is derived from. */
  readonly name: string;
  readonly operationId?: string;
  /** Their names are in lower case, and their schemas refer to no definition. */
  readonly headers?: readonly Parameter[];
  readonly hasNoBody?: true;
  /** As for an operation. */
  readonly isListed?: boolean;
}

export interface Api {
  readonly title: string;
  readonly description?: string;
  readonly servers: readonly Server[];
  readonly securitySchemes: readonly SecurityScheme[];
  /** Sorted by path, then method. */
  readonly operations: readonly Operation[];
  /** The id and the route of every operation, also of those that `include` or `exclude` leaves out. */
  readonly operationKeys: readonly string[];
  readonly payloads: readonly Payload[];
  readonly definitions: Definitions;
}

/** To spread, where only schemas matter. */
export const EMPTY_API: Api = {
  title: "",
  servers: [],
  securitySchemes: [],
  operations: [],
  operationKeys: [],
  payloads: [],
  definitions: new Map(),
};
