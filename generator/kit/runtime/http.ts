export interface HttpValues {
  "runtime/http/aliases": typeof import("../../runtime/http/aliases.js");
  "runtime/http/alternatives": typeof import("../../runtime/http/alternatives.js");
  "runtime/http/any-body": typeof import("../../runtime/http/any-body.js");
  "runtime/http/bodies": typeof import("../../runtime/http/bodies.js");
  "runtime/http/bytes-body": typeof import("../../runtime/http/bytes-body.js");
  "runtime/http/call": typeof import("../../runtime/http/call.js");
  "runtime/http/call-error": typeof import("../../runtime/http/call-error.js");
  "runtime/http/client": typeof import("../../runtime/http/client.js");
  "runtime/http/cookies": typeof import("../../runtime/http/cookies.js");
  "runtime/http/credentials": typeof import("../../runtime/http/credentials.js");
  "runtime/http/declared-headers": typeof import("../../runtime/http/declared-headers.js");
  "runtime/http/download": typeof import("../../runtime/http/download.js");
  "runtime/http/events": typeof import("../../runtime/http/events.js");
  "runtime/http/forms": typeof import("../../runtime/http/forms.js");
  "runtime/http/lines-body": typeof import("../../runtime/http/lines-body.js");
  "runtime/http/media-types": typeof import("../../runtime/http/media-types.js");
  "runtime/http/multipart": typeof import("../../runtime/http/multipart.js");
  "runtime/http/page-links": typeof import("../../runtime/http/page-links.js");
  "runtime/http/pagers": typeof import("../../runtime/http/pagers.js");
  "runtime/http/first-page": typeof import("../../runtime/http/first-page.js");
  "runtime/http/pages": typeof import("../../runtime/http/pages.js");
  "runtime/http/parsers": typeof import("../../runtime/http/parsers.js");
  "runtime/http/query-key": typeof import("../../runtime/http/query-key.js");
  "runtime/http/redirected-method": typeof import("../../runtime/http/redirected-method.js");
  "runtime/http/response": typeof import("../../runtime/http/response.js");
  "runtime/http/servers": typeof import("../../runtime/http/servers.js");
  "runtime/http/streams": typeof import("../../runtime/http/streams.js");
  "runtime/http/styles": typeof import("../../runtime/http/styles.js");
  "runtime/http/validate-request": typeof import("../../runtime/http/validate-request.js");
  "runtime/http/writes": typeof import("../../runtime/http/writes.js");
}

export interface HttpTypes {
  "runtime/http/bodies": {
    Bytes: import("../../runtime/http/bodies.js").Bytes;
  };
  "runtime/http/by-status": {
    ByStatus: import("../../runtime/http/by-status.js").ByStatus<never, never>;
  };
  "runtime/http/call-error": {
    ApiFailure: import("../../runtime/http/call-error.js").ApiFailure<
      never,
      never
    >;
    CallError: import("../../runtime/http/call-error.js").CallError;
    HttpFailure: import("../../runtime/http/call-error.js").HttpFailure;
    StatusRange: import("../../runtime/http/call-error.js").StatusRange<never>;
    InvalidRequest: import("../../runtime/http/call-error.js").InvalidRequest;
    InvalidResponse: import("../../runtime/http/call-error.js").InvalidResponse;
    Issue: import("../../runtime/http/call-error.js").Issue;
    NetworkFailure: import("../../runtime/http/call-error.js").NetworkFailure;
    TimeoutFailure: import("../../runtime/http/call-error.js").TimeoutFailure;
  };
  "runtime/http/call-types": {
    AttemptContext: import("../../runtime/http/call-types.js").AttemptContext;
    Call: import("../../runtime/http/call-types.js").Call<never, never>;
    CallOptions: import("../../runtime/http/call-types.js").CallOptions;
    CallResult: import("../../runtime/http/call-types.js").CallResult<
      never,
      never
    >;
    CommonClientOptions: import("../../runtime/http/call-types.js").CommonClientOptions;
    Credential: import("../../runtime/http/call-types.js").Credential;
    CredentialContext: import("../../runtime/http/call-types.js").CredentialContext;
    FetchInit: import("../../runtime/http/call-types.js").FetchInit;
    Login: import("../../runtime/http/call-types.js").Login;
    Middleware: import("../../runtime/http/call-types.js").Middleware;
    RetryContext: import("../../runtime/http/call-types.js").RetryContext;
    RetryOptions: import("../../runtime/http/call-types.js").RetryOptions;
    Success: import("../../runtime/http/call-types.js").Success<never>;
  };
  "runtime/http/download": {
    Download: import("../../runtime/http/download.js").Download<never, never>;
  };
  "runtime/http/media-types": {
    Accepting: import("../../runtime/http/media-types.js").Accepting<
      never,
      never
    >;
  };
  "runtime/http/operation": {
    Scheme: import("../../runtime/http/operation.js").Scheme;
  };
}
