// The page's scripts are joined into one module, so each declares the `global`s that it uses.
import js from "@eslint/js";
import globals from "globals";

const UNLINTED = "cast,chart,controls,dispute,dom,feed,file,finding,live,moving,story,why";

export default [
  { ignores: [`**/scripts/{${UNLINTED}}.js`] },
  js.configs.recommended,
  { languageOptions: { sourceType: "script", ecmaVersion: 2022, globals: globals.browser } },
];
