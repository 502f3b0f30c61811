import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

// Text from a script or a link must never become markup.
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }));

export default [
  js.configs.recommended,
  ...typescript.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  { rules: { "no-restricted-properties": ["error", ...markup] } },
];
