// ESLint's recommended rules, for every script but those of the first release.
import { readdirSync, readFileSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";

const read = (path) => readFileSync(path, "utf8");
const scripts = readdirSync("assets", { recursive: true })
  .filter((name) => name.endsWith(".js"))
  .map((name) => read(`assets/${name}`));

// A view's scripts share one scope, so each may use what another declares at its top level.
const TOP_LEVEL = /^(?:async )?(?:function\*?|class|const|let) (\w+)/gm;
const shared = scripts.flatMap((text) => [...text.matchAll(TOP_LEVEL)].map(([, name]) => name));
const mentions = (name) => scripts.join("\n").split(new RegExp(`\\b${name}\\b`)).length - 1;
const used = shared.filter((name) => mentions(name) > 1);

export default [
  { ignores: [".venv", ".ci", ...read(".ci/unlinted.txt").trim().split("\n")] },
  js.configs.recommended,
  {
    languageOptions: {
      globals: { ...globals.browser, ...Object.fromEntries(shared.map((name) => [name, "readonly"])) },
    },
    rules: {
      "no-redeclare": ["error", { builtinGlobals: false }],
      // The first few are called by scripts that Python writes.
      "no-unused-vars": ["error", { varsIgnorePattern: `^(mountView|throughOutbox|${used.join("|")})$` }],
    },
  },
];
