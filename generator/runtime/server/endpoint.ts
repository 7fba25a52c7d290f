// What a server knows of an operation. The generator writes these as literals.
import type { Styles } from "../client/request/forms.js";
import type { Codec } from "../checks/codec.js";
import type { Outline } from "./parameters/outline.js";
import type { Redaction } from "./redaction.js";
import type { RefusalBody } from "./refusal.js";
import type { Routable } from "./routing/router.js";

export type Style =
  | "simple"
  | "label"
  | "matrix"
  | "form"
  | "cookie"
  | "spaceDelimited"
  | "pipeDelimited"
  | "tabDelimited"
  | "deepObject";

/** How a field of a form is written. The defaults are those of a query parameter. */
export interface Encoding {
  readonly style?: Style;
  readonly explode?: boolean;
  /** Present where the field is JSON, or a list of JSON items: the check that says where its dates and bigints are. */
  readonly json?: Codec;
}

export type Encodings = Readonly<Record<string, Encoding>>;

export interface Parameter {
  readonly name: string;
  /** Its name for a handler, where that is another. */
  readonly key?: string;
  readonly in: "path" | "query" | "querystring" | "header" | "cookie";
  readonly required?: true;
  /** Whether an empty value stands for none, by `allowEmptyValue`. */
  readonly omitsEmpty?: true;
  /** By default, `simple` in a path or a header, and `form` elsewhere. */
  readonly style?: Style;
  /** By default, true for the styles `form` and `cookie`. */
  readonly explode?: boolean;
  /** Present where a media type says how the value is written, and no style does. */
  readonly format?: "json" | "form" | "text";
  readonly encodings?: Encodings;
  /** By default, `"string"`. */
  readonly outline?: Outline;
  readonly check: Codec;
  /** Whether its JSON holds a scalar to decode, or a key to rename. */
  readonly revives?: true;
}

/** The member of a call's options, and of a handler's input, that holds the parameters of each place. */
export const GROUP_OF = {
  path: "path",
  query: "query",
  querystring: "query",
  header: "headers",
  cookie: "cookies",
} as const;

/** One media type of a request's body. */
export interface RequestContent {
  /** May be a range, such as `image/*`. */
  readonly mediaType: string;
  readonly format: "json" | "lines" | "text" | "form" | "multipart" | "bytes";
  /** Of the body, or of one line. Bytes have none. */
  readonly check?: Codec;
  /** Whether its JSON holds a scalar to decode, or a key to rename. */
  readonly revives?: true;
  readonly outline?: Outline;
  readonly encodings?: Encodings;
  /** Of the whole body. Only a handler has it. */
  readonly redaction?: Redaction;
}

export interface RequestBody {
  readonly required?: true;
  /** What a handler is given for an absent body, as one of the first media type. */
  readonly default?: () => unknown;
  readonly contents: readonly RequestContent[];
}

/** What a request must hold. */
export interface RequestRules {
  readonly parameters?: readonly Parameter[];
  readonly body?: RequestBody;
}

/** What an item of an event stream is: the event or only its `data`, and that as text or as JSON. */
export type EventItem = "event" | "jsonEvent" | "text" | "json";

/** How the items of a stream are framed. */
export interface StreamRules {
  /** The property of an item that is also sent as its event's name. */
  readonly nameTag?: string;
  /** The text that follows the last item. */
  readonly endMark?: string;
}

/** One media type of a response's body. */
export interface ResponseContent extends StreamRules {
  readonly mediaType: string;
  readonly format: "json" | "text" | "form" | "bytes" | "lines" | "events";
  readonly item?: EventItem;
  /** Of a form's fields. */
  readonly styles?: Styles;
  /** Of the body, or of one item. Bytes have none. */
  readonly check?: Codec;
  readonly redaction?: Redaction;
}

export interface ResponseHeader {
  /** In lower case. */
  readonly name: string;
  readonly required?: true;
  readonly explode?: boolean;
  readonly format?: "json";
  readonly check: Codec;
  readonly redaction?: Redaction;
}

export interface DeclaredResponse {
  /** Absent where there is no body. */
  readonly contents?: readonly ResponseContent[];
  readonly headers?: readonly ResponseHeader[];
  /** Present where the schema asks a refusal for other members than it has. */
  readonly refusal?: RefusalBody;
}

/** Where a security scheme's credential is. `external` is what a request does not hold, such as a TLS certificate. */
export type Scheme =
  | {
      readonly kind: "apiKey";
      readonly in: "header" | "query" | "cookie";
      readonly parameter: string;
    }
  | { readonly kind: "token"; readonly prefix: string }
  | { readonly kind: "basic" | "external" };

export type Schemes = Readonly<Record<string, Scheme>>;

/** The schemes that must all accept a request, each with the scopes that it must grant. */
export type Requirement = Readonly<Record<string, readonly string[]>>;

export interface Endpoint extends Routable, RequestRules {
  /** The name of the operation's function. */
  readonly name: string;
  /** Any one of them is enough. An empty one makes credentials optional. */
  readonly security?: readonly Requirement[];
  /** For the groups of parameters that have defaults or objects. */
  readonly groups?: Readonly<
    Partial<Record<"path" | "query" | "headers" | "cookies", Redaction>>
  >;
  /** By status, by a range such as `4XX`, or as `default`. */
  readonly responses: Readonly<Record<string, DeclaredResponse>>;
}

/** A header, or a property of the payload, whose fixed values tell a webhook from other events. */
export type WebhookTag = (
  { readonly header: string } | { readonly path: readonly string[] }
) & {
  readonly values: readonly unknown[];
  readonly optional?: true;
};

/** A header that names the event, though the spec lists no values for it. */
export interface EventHeader {
  readonly header: string;
  /** What it may say in place of the webhook's name, as `eventKey` writes that. */
  readonly aliases?: readonly string[];
  readonly optional?: true;
}

/** A webhook, in one of its media types. */
export interface DeclaredWebhook {
  readonly name: string;
  readonly event?: EventHeader;
  readonly tags?: readonly WebhookTag[];
  /** The header that holds the id of a delivery. */
  readonly idHeader?: string;
  /** Absent where it has no body. */
  readonly content?: RequestContent;
  /** The properties that its payload declares, which tell it from a more general webhook. */
  readonly properties: readonly string[];
}
