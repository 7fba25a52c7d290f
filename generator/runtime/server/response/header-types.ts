// The compiler lets a function return keys that its type does not list. It does refuse an object that has no listed key
// at all, and a key whose type is `never`. Between them, these two catch a misspelt header.

/** What any response may have, though its spec does not say so. */
type StandardHeader =
  | "Accept-Ranges"
  | `Access-Control-Allow-${"Credentials" | "Origin"}`
  | "Access-Control-Expose-Headers"
  | "Allow"
  | "Cache-Control"
  | `Content-${"Disposition" | "Encoding" | "Language" | "Length" | "Location" | "Range" | "Security-Policy" | "Type"}`
  | "Deprecation"
  | "ETag"
  | "Expires"
  | "Last-Modified"
  | "Link"
  | "Location"
  | "Retry-After"
  | "Server-Timing"
  | "Set-Cookie"
  | "Sunset"
  | "Vary"
  | "WWW-Authenticate"
  | "X-Content-Type-Options";

type Spellings<Name> = (Name & string) | Lowercase<Name & string>;

type Swapped<
  First extends string,
  Rest,
> = Rest extends `${infer Second}${infer End}`
  ? `${Second}${First}${End}`
  : never;

/** A name with one character dropped, doubled or swapped with the next, with a further dash, or in the plural. */
type Slips<
  Rest,
  Start extends string = "",
  Found = never,
> = Rest extends `${infer Next}${infer End}`
  ? Slips<
      End,
      `${Start}${Next}`,
      | Found
      | `${Start}${End | `${Next}${Rest}` | Swapped<Next, End> | `-${Rest}`}`
    >
  : Found | `${Start}s`;

/** Headers that are not declared, for the names of those that are. */
type OtherHeaders<Name> = {
  readonly [
    Other in Exclude<Spellings<StandardHeader> | (Slips<Name> & string), Name>
  ]?: Other extends Spellings<StandardHeader> ? unknown : never;
};

type InLowerCase<Declared> = {
  [Name in keyof Declared as Lowercase<Name & string>]: Declared[Name];
};

/** The declared headers of a response, spelled as in the spec or in lower case. */
export type ResponseHeaders<Declared> = OtherHeaders<
  Spellings<keyof Declared>
> &
  (
    | (Declared & Partial<InLowerCase<Declared>>)
    | (InLowerCase<Declared> & Partial<Declared>)
  );
