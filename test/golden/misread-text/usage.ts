import * as api from "./output/index.js";

const folder: api.Folder = { "C:\\": "/*", glob: "`", __text0_: { depth: 1 } };

export const accepted = [api.isSeparator("\\"), api.isFolder(folder)];
export const rejected = [
  api.isSeparator("\\\\"),
  api.isFolder({ ...folder, glob: "a" }),
];
