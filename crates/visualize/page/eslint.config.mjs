import js from "@eslint/js";

export default [
  js.configs.recommended,
  // The scripts share one scope on the page, and the type checker knows which names that has.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } },
  { files: ["*.js"], languageOptions: { sourceType: "script" } },
];
