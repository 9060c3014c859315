import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["src/main/resources/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["src/main/resources/**"], languageOptions: { globals: globals.node } },
];
