import css from "@eslint/css";
import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";
import globals from "globals";

import { cssRule } from "./scripts/lint-rules/css.js";
import { newerMembers } from "./scripts/lint-rules/members.js";

export default [
  { ignores: [".venv/", "dist/"] },
  {
    files: ["**/*.js"],
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: ["error", "always", { null: "ignore" }],
      "prefer-const": "error",
    },
  },
  {
    files: ["benchmarks/**/*.js"],
    languageOptions: { sourceType: "commonjs", globals: globals.node },
  },
  { files: ["static/**/*.js", "tests/**/*.js"], languageOptions: { globals: globals.browser } },
  {
    // Safari 15.0 has ES2021 and class fields. Newer built-ins fail in tsc: see jsconfig.json.
    files: ["static/**/*.js"],
    languageOptions: { ecmaVersion: 2022 },
    plugins: { compat, "es-x": es },
    rules: {
      "compat/compat": "error",
      "es-x/no-arbitrary-module-namespace-names": "error",
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      "no-restricted-properties": ["error", ...newerMembers()],
    },
  },
  {
    files: ["static/**/*.css", "app/**/*.css"],
    language: "css/css",
    plugins: { css, safari: { rules: { css: cssRule } } },
    rules: {
      "css/no-empty-blocks": "error",
      "css/no-invalid-at-rules": "error",
      "safari/css": "error",
    },
  },
];
