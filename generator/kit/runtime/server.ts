export interface ServerValues {
  "runtime/server/handler": typeof import("../../runtime/server/handler.js");
  "runtime/server/response-error": typeof import("../../runtime/server/response-error.js");
  "runtime/server/webhooks": typeof import("../../runtime/server/webhooks.js");
}

export interface ServerTypes {
  "runtime/server/endpoint": {
    DeclaredWebhook: import("../../runtime/server/endpoint.js").DeclaredWebhook;
    Encoding: import("../../runtime/server/endpoint.js").Encoding;
    Endpoint: import("../../runtime/server/endpoint.js").Endpoint;
    Scheme: import("../../runtime/server/endpoint.js").Scheme;
    Schemes: import("../../runtime/server/endpoint.js").Schemes;
  };
  "runtime/server/item-stream": {
    Items: import("../../runtime/server/item-stream.js").Items;
  };
  "runtime/server/outline": {
    Outline: import("../../runtime/server/outline.js").Outline;
  };
  "runtime/server/redaction": {
    UnionMember: import("../../runtime/server/redaction.js").UnionMember;
    Redaction: import("../../runtime/server/redaction.js").Redaction;
  };
  "runtime/server/security": {
    AuthContext: import("../../runtime/server/security.js").AuthContext;
    BasicLogin: import("../../runtime/server/security.js").BasicLogin;
  };
  "runtime/server/signatures": {
    SignatureScheme: import("../../runtime/server/signatures.js").SignatureScheme;
  };
  "runtime/server/types": {
    AuthFunctionsFor: import("../../runtime/server/types.js").AuthFunctionsFor<
      never,
      never
    >;
    CallerOf: import("../../runtime/server/types.js").CallerOf<never, never>;
    Handler: import("../../runtime/server/types.js").Handler<never, never>;
    OptionsFor: import("../../runtime/server/types.js").OptionsFor<never>;
    RequestHandler: import("../../runtime/server/types.js").RequestHandler;
    ResponseHeaders: import("../../runtime/server/types.js").ResponseHeaders<never>;
  };
  "runtime/server/webhooks": {
    ReceivedWebhook: import("../../runtime/server/webhooks.js").ReceivedWebhook<
      never,
      never
    >;
    WebhookOptions: import("../../runtime/server/webhooks.js").WebhookOptions;
  };
}
