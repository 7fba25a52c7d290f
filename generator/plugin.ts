// The entry `wireproof/plugin`.
export type { Schema } from "./model/schema.js";
export {
  definePlugin,
  type Api,
  type ClientSymbol,
  type Content,
  type Files,
  type NamedSchema,
  type Operation,
  type Parameter,
  type Plugin,
  type PluginFile,
} from "./outputs/plugins/plugin.js";
export { testPlugin, type PluginResult } from "./project/test-plugin.js";
