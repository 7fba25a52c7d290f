export interface QueryValues {
  "runtime/query/cache-keys": typeof import("../../runtime/query/cache-keys.js");
  "runtime/query/infinite-queries": typeof import("../../runtime/query/infinite-queries.js");
  "runtime/query/queries": typeof import("../../runtime/query/queries.js");
}

export interface QueryTypes {
  "runtime/query/cache-keys": {
    KeyOptions: import("../../runtime/query/cache-keys.js").KeyOptions<never>;
    QueryKey: import("../../runtime/query/cache-keys.js").QueryKey;
  };
  "runtime/query/infinite-queries": {
    InfiniteQuery: import("../../runtime/query/infinite-queries.js").InfiniteQuery<
      never,
      never
    >;
  };
  "runtime/query/queries": {
    Mutation: import("../../runtime/query/queries.js").Mutation<
      never,
      never,
      never
    >;
    SkipToken: import("../../runtime/query/queries.js").SkipToken<never>;
    Query: import("../../runtime/query/queries.js").Query<never, never>;
  };
}
