export interface OAuthValues {
  "runtime/oauth/grants": typeof import("../../runtime/oauth/grants.js");
}

export interface OAuthTypes {
  "runtime/oauth/types": {
    ClientCredentialsOptions: import("../../runtime/oauth/types.js").ClientCredentialsOptions;
    RefreshTokenOptions: import("../../runtime/oauth/types.js").RefreshTokenOptions;
    SchemeUrls: import("../../runtime/oauth/types.js").SchemeUrls;
    TokenSource: import("../../runtime/oauth/types.js").TokenSource;
  };
}
