// Covers the whole repository: `./dev lint` runs it from the root.
import js from "@eslint/js";
import globals from "globals";

const page = "server/viewer/page/**";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  {
    rules: {
      curly: "error",
      eqeqeq: "error",
      "max-lines": ["error", 400],
      "max-lines-per-function": ["error", 70],
      "no-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { ignores: [page], languageOptions: { globals: globals.node } },
  { files: [page, "tests/viewer/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["bindings/js/src/**", "examples/platformer/web/page/**", "tests/js/**"],
    languageOptions: { globals: globals.browser },
  },
  {
    // Users' names must stay text.
    files: [page],
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
];
