import * as api from "./output/index.js";

const folder: api.Folder = { "C:\\": "/*", glob: "`" };

export const accepted = [api.isSeparator("\\"), api.isFolder(folder)];
export const rejected = [
  api.isSeparator("\\\\"),
  api.isFolder({ ...folder, glob: "a" }),
];
