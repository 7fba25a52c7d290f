export interface HttpValues {
  "runtime/client/request/alternatives": typeof import("../../runtime/client/request/alternatives.js");
  "runtime/client/response/any-body": typeof import("../../runtime/client/response/any-body.js");
  "runtime/client/request/bodies": typeof import("../../runtime/client/request/bodies.js");
  "runtime/client/request/bytes-body": typeof import("../../runtime/client/request/bytes-body.js");
  "runtime/client/call": typeof import("../../runtime/client/call.js");
  "runtime/client/call-error": typeof import("../../runtime/client/call-error.js");
  "runtime/client/client": typeof import("../../runtime/client/client.js");
  "runtime/client/request/cookies": typeof import("../../runtime/client/request/cookies.js");
  "runtime/client/request/credentials": typeof import("../../runtime/client/request/credentials.js");
  "runtime/client/response/declared-headers": typeof import("../../runtime/client/response/declared-headers.js");
  "runtime/wire/scalars": typeof import("../../runtime/wire/scalars.js");
  "runtime/client/response/download": typeof import("../../runtime/client/response/download.js");
  "runtime/client/response/events": typeof import("../../runtime/client/response/events.js");
  "runtime/client/request/forms": typeof import("../../runtime/client/request/forms.js");
  "runtime/client/request/lines-body": typeof import("../../runtime/client/request/lines-body.js");
  "runtime/client/response/media-types": typeof import("../../runtime/client/response/media-types.js");
  "runtime/client/request/multipart": typeof import("../../runtime/client/request/multipart.js");
  "runtime/client/paging/page-links": typeof import("../../runtime/client/paging/page-links.js");
  "runtime/client/paging/pagers": typeof import("../../runtime/client/paging/pagers.js");
  "runtime/client/paging/first-page": typeof import("../../runtime/client/paging/first-page.js");
  "runtime/client/paging/pages": typeof import("../../runtime/client/paging/pages.js");
  "runtime/client/response/parsers": typeof import("../../runtime/client/response/parsers.js");
  "runtime/client/query-key": typeof import("../../runtime/client/query-key.js");
  "runtime/client/transport/redirected-method": typeof import("../../runtime/client/transport/redirected-method.js");
  "runtime/client/response/response": typeof import("../../runtime/client/response/response.js");
  "runtime/client/servers": typeof import("../../runtime/client/servers.js");
  "runtime/client/response/streams": typeof import("../../runtime/client/response/streams.js");
  "runtime/client/request/styles": typeof import("../../runtime/client/request/styles.js");
  "runtime/client/request/validate-request": typeof import("../../runtime/client/request/validate-request.js");
  "runtime/client/transport/writes": typeof import("../../runtime/client/transport/writes.js");
}

export interface HttpTypes {
  "runtime/client/request/bodies": {
    Bytes: import("../../runtime/client/request/bodies.js").Bytes;
  };
  "runtime/client/by-status": {
    ByStatus: import("../../runtime/client/by-status.js").ByStatus<
      never,
      never
    >;
  };
  "runtime/client/call-error": {
    ApiFailure: import("../../runtime/client/call-error.js").ApiFailure<
      never,
      never
    >;
    CallError: import("../../runtime/client/call-error.js").CallError;
    HttpFailure: import("../../runtime/client/call-error.js").HttpFailure;
    StatusRange: import("../../runtime/client/call-error.js").StatusRange<never>;
    InvalidRequest: import("../../runtime/client/call-error.js").InvalidRequest;
    InvalidResponse: import("../../runtime/client/call-error.js").InvalidResponse;
    NetworkFailure: import("../../runtime/client/call-error.js").NetworkFailure;
    TimeoutFailure: import("../../runtime/client/call-error.js").TimeoutFailure;
  };
  "runtime/client/call-types": {
    AttemptContext: import("../../runtime/client/call-types.js").AttemptContext;
    Call: import("../../runtime/client/call-types.js").Call<never, never>;
    CallOptions: import("../../runtime/client/call-types.js").CallOptions;
    CallResult: import("../../runtime/client/call-types.js").CallResult<
      never,
      never
    >;
    CommonClientOptions: import("../../runtime/client/call-types.js").CommonClientOptions;
    Credential: import("../../runtime/client/call-types.js").Credential;
    CredentialContext: import("../../runtime/client/call-types.js").CredentialContext;
    FetchInit: import("../../runtime/client/call-types.js").FetchInit;
    Login: import("../../runtime/client/call-types.js").Login;
    Middleware: import("../../runtime/client/call-types.js").Middleware;
    RetryContext: import("../../runtime/client/call-types.js").RetryContext;
    RetryOptions: import("../../runtime/client/call-types.js").RetryOptions;
    Success: import("../../runtime/client/call-types.js").Success<never>;
  };
  "runtime/client/response/download": {
    Download: import("../../runtime/client/response/download.js").Download<
      never,
      never
    >;
  };
  "runtime/client/response/media-types": {
    Accepting: import("../../runtime/client/response/media-types.js").Accepting<
      never,
      never
    >;
  };
  "runtime/client/operation": {
    Scheme: import("../../runtime/client/operation.js").Scheme;
  };
}
