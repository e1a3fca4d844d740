import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { "max-len": ["error", 120], eqeqeq: "error", "prefer-const": "error" } },
  { files: ["internal/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: [".ci/web/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
