export interface MockValues {
  "runtime/mock/error": typeof import("../../runtime/mock/error.js");
  "runtime/mock/factory": typeof import("../../runtime/mock/factory.js");
  "runtime/mock/fetch": typeof import("../../runtime/mock/fetch.js");
  "runtime/mock/routes": typeof import("../../runtime/mock/routes.js");
  "runtime/mock/streams": typeof import("../../runtime/mock/streams.js");
}

export interface MockTypes {
  "runtime/mock/factory": {
    MockFactory: import("../../runtime/mock/factory.js").MockFactory<never>;
    MockOptions: import("../../runtime/mock/factory.js").MockOptions;
    MockOverrides: import("../../runtime/mock/factory.js").MockOverrides<never>;
  };
  "runtime/mock/recipe": {
    Recipe: import("../../runtime/mock/recipe.js").Recipe;
  };
  "runtime/mock/types": {
    CallTo: import("../../runtime/mock/types.js").CallTo<never, never>;
    FetchFor: import("../../runtime/mock/types.js").FetchFor<never>;
    MockFetchOptions: import("../../runtime/mock/types.js").MockFetchOptions;
  };
}
