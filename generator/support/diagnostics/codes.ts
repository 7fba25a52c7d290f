interface CodeRow {
  readonly severity: "error" | "warning";
  /** One line, for the table in docs/reference.md. */
  readonly cause: string;
}

const error = (cause: string): CodeRow => ({ severity: "error", cause });
const warning = (cause: string): CodeRow => ({ severity: "warning", cause });

/** Every code. An error is what makes right output impossible. */
export const CODES = {
  "unreadable-file": error(
    "The spec or an overlay is missing or cannot be read",
  ),
  "invalid-encoding": error("A file is not UTF-8"),
  "invalid-syntax": error(
    "A file is not one YAML or JSON document. Only a file's first such fault is given",
  ),
  "limit-exceeded": error("A file is past a limit"),
  "not-openapi": error(
    "The document is not OpenAPI, or its version is not supported",
  ),
  "duplicate-key": warning(
    "A mapping has a key twice. The last is read. An error where that loses an operation, a parameter, a schema or `security`, unless an overlay acts on the key",
  ),
  "loose-indentation": warning(
    "A YAML value in brackets or quotes goes on in a line that is not indented",
  ),
  "unquoted-string": warning(
    "A YAML number or boolean stands under `type: string`. It is read as text",
  ),

  "dangling-ref": error("A reference leads nowhere"),
  "circular-ref": error(
    "References to an OpenAPI object lead round in a circle",
  ),
  "remote-ref": error(
    "A reference names a URL without `remoteRefs`, or a fetched document names a local file",
  ),
  "inexact-ref": warning(
    "A pointer inside a schema with an `$id` works only from the root of the file",
  ),
  "unused-broken-ref": warning(
    "A reference leads nowhere, in a part that the output does not need",
  ),

  "invalid-overlay": error(
    "An overlay, one of its paths or one of its merges is faulty",
  ),
  "unmatched-action": warning("An overlay's action selects nothing"),
  "unmatched-filter": warning(
    "An entry of `include`, `exclude` or `tanstackQuery.queries` matches no operation. An error where `include` leaves none",
  ),
  "unknown-import": error(
    'Under `include: "used"`, a source imports a name or a file that the client does not have',
  ),
  "whole-import": warning(
    'Under `include: "used"`, a source needs the whole API',
  ),
  "computed-import": warning(
    'Under `include: "used"`, a computed import may be of the client',
  ),
  "no-import": warning('Under `include: "used"`, no source imports the client'),
  "invalid-scalar": error(
    "The module or the export of one of the `scalars` is missing, or its schema is no string or number",
  ),
  "unused-scalar": warning(
    "A key in `scalars` is no format and no schema's name in the spec",
  ),
  "field-name-clash": warning(
    "Under `fieldNames`, two names would become one, so both stay as they are",
  ),
  "invalid-pagination": error(
    "A rule in the `pagination` option names no operation, or does not fit its parameters or body",
  ),
  "ignored-pagination": warning(
    'A paging extension does not fit its operation, or a rule under `"*"` fits none',
  ),
  "possible-pagination": warning(
    "From `lint`: an operation may page. The message gives the rule to add",
  ),

  "invalid-structure": error(
    "An OpenAPI object is not a mapping, or a parameter has no name or place",
  ),
  "unknown-field": warning(
    "An OpenAPI object has a field that its version does not define. An error where a misspelt or misplaced one loses an operation, a parameter, a schema or `security`, unless an overlay gives the field that was meant",
  ),
  "invalid-field": warning(
    "A field's value is not allowed there, such as a style, status or media type",
  ),
  "invalid-path": warning(
    "A path has no leading slash, a variable in a query, or a variable that is not written as `{name}`",
  ),
  "duplicate-path": warning("Two paths differ only in a variable's name"),
  "undeclared-path-parameter": warning(
    "A `{name}` in a path has no parameter. It is taken for a string",
  ),
  "unused-path-parameter": warning("A path parameter is not in the path"),
  "duplicate-parameter": warning(
    "One list has a parameter twice. The last is used",
  ),
  "ignored-parameter": warning(
    "A parameter cannot be sent, such as a `Content-Type` header",
  ),
  "duplicate-operation-id": warning(
    "Two operations share an id. Each is named from its method and path",
  ),
  "unchecked-body": warning(
    "An object or array schema belongs to a media type that is handled as a string or as bytes, such as XML",
  ),
  "invalid-server": warning(
    "A server has no `url` or no scheme, or a variable has no fitting default",
  ),
  "invalid-security": warning(
    "A security scheme is incomplete, or a requirement names none, or a scope that it does not list. An error for a misspelt name",
  ),

  "circular-schema": error(
    "A schema is defined by itself, with no property or item in between",
  ),
  "self-reference": warning("A schema lists itself among its own parts"),
  "invalid-schema": warning("A schema is neither a mapping nor a boolean"),
  "missing-schema": warning(
    "A parameter has no schema, an array no `items`, or a schema no `schema:` above it. From `lint`: an operation has no responses",
  ),
  "misspelt-format": warning(
    "A `format` is near a standard one, as `datetime` is",
  ),
  "duplicate-value": warning("An `enum` lists a value twice"),
  "unknown-keyword": warning(
    "A schema has a keyword that is not known, such as `requierd`. An error where a misspelling loses a schema, as `propertes` does, or under `handlers` loses `required`, `readOnly` or `writeOnly`",
  ),
  "invalid-keyword": warning(
    "A keyword has the wrong form, or belongs to another version or type",
  ),
  "invalid-pattern": warning(
    "A pattern is not a JavaScript regular expression, and cannot be translated",
  ),
  "slow-pattern": warning(
    "A pattern can take very long, and has no linear-time form. An error where a handler's request reaches it",
  ),
  "invalid-default": warning("A default is not a value of its schema"),
  "implied-type": warning("A schema has no `type`, and its keywords imply one"),
  "unsatisfiable-schema": warning("No value can satisfy a schema"),
  "misspelt-required": warning(
    "A `required` name is not among the properties of any schema of the value",
  ),
  "schema-idiom": warning("A schema is read as its back end means it"),
  "shared-conflict": error(
    "Two APIs have options that would make a shared schema differ",
  ),
  "unshared-schema": warning(
    "A schema of a common file means something else to each spec, so each client declares it",
  ),
  "shared-in-use": warning(
    "A client that the config does not name needs the shared folder as it is",
  ),
  "unreachable-shared": warning(
    "The shared folder is in a package that is built, and a client cannot import it by that package's name",
  ),
  "widened-type": warning("An `allOf` of unions is too large for TypeScript"),
  "invalid-discriminator": warning(
    "A discriminator does not tell a union's members apart, or its mapping names no schema",
  ),
  renamed: warning(
    "A name is reserved or taken, so it is exported under another",
  ),
  "invalid-name": error(
    "A function in `names` threw, or returned something that is no identifier",
  ),
  plugin: warning("A plugin warns of something"),
  "invalid-example": warning(
    "An example breaks its schema. Only `lint` checks this",
  ),

  "no-endpoint": warning("A page describes no endpoint in a form that is read"),
  "unread-text": warning(
    "A section, a bullet or a code fence cannot be read, and is left out",
  ),
  "incomplete-page": warning(
    "A page lacks something, such as a type that it names",
  ),
  "ambiguous-page": warning("A page can be read in two ways"),
  "repeated-endpoint": warning("Two pages describe one endpoint differently"),
};
