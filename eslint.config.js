import js from "@eslint/js";
import globals from "globals";

const asMarkup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Users' text must stay text: use element() or setText().",
}));

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
      "no-restricted-properties": ["error", ...asMarkup],
    },
  },
  {
    files: ["src/mazeway/views/**"],
    rules: {
      "no-restricted-globals": ["error", { name: "fetch", message: "A replay works offline." }],
      "no-restricted-imports": ["error", { patterns: ["page/*", "./*"] }],
    },
  },
];
