export interface ToolValues {
  "runtime/json-schema/reviving": typeof import("../../runtime/json-schema/reviving.js");
  "runtime/json-schema/standard-json-schema": typeof import("../../runtime/json-schema/standard-json-schema.js");
  "runtime/tools/model-output": typeof import("../../runtime/tools/model-output.js");
  "runtime/tools/search": typeof import("../../runtime/tools/search.js");
  "runtime/tools/select": typeof import("../../runtime/tools/select.js");
  "runtime/tools/tool": typeof import("../../runtime/tools/tool.js");
}

export interface ToolTypes {
  "runtime/json-schema/json-schema": {
    Definition: import("../../runtime/json-schema/json-schema.js").Definition;
  };
  "runtime/tools/types": {
    CreateToolsOptions: import("../../runtime/tools/types.js").CreateToolsOptions;
    Tool: import("../../runtime/tools/types.js").Tool;
    ToolOptions: import("../../runtime/tools/types.js").ToolOptions;
    ToolResult: import("../../runtime/tools/types.js").ToolResult;
  };
}
