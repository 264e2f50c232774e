// lint.sh runs ESLint from the repository's root, so that this covers the page too.

import javascript from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["bindings/web/{lib,target}/"] },
  javascript.configs.recommended,
  ...typescript.configs.strict,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    // Pasted text must never become markup.
    files: ["demo/**/*.ts"],
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
];
