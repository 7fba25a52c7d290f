import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY, succeed } from "../support/command.js";
import { workspace } from "../support/project.js";

export const TSCONFIG = {
  compilerOptions: {
    target: "es2022",
    module: "nodenext",
    strict: true,
    jsx: "react-jsx",
    skipLibCheck: true,
    types: [],
    paths: { "@/*": ["./src/*"] },
  },
  include: ["src"],
};

export const configOf = (api = {}, rest = {}) =>
  `export default ${JSON.stringify({ apis: [{ input: "shop.json", output: "src/api", ...api }], ...rest })};`;

/** A repository with these files in its one commit, and with our packages. */
export async function repository(files) {
  const root = workspace({ ".gitignore": "node_modules", ...files });
  symlinkSync(
    join(REPOSITORY, "node_modules"),
    join(root, "node_modules"),
    "junction",
  );
  const git = (...args) =>
    succeed(root, [
      "git",
      "-c",
      "user.name=Test",
      "-c",
      "user.email=test@example.com",
      "-c",
      "commit.gpgsign=false",
      ...args,
    ]);
  await git("init", "--quiet");
  await git("add", ".");
  await git("commit", "--quiet", "--message", "First");
  return root;
}
