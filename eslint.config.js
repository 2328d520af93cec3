import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['js/src/generated'] },
  { files: ['{js,examples}/**/*.{js,ts}'], extends: [js.configs.recommended] },
  // tsc checks the names in what ships, and running the tests checks theirs.
  { files: ['js/**/*.js'], rules: { 'no-undef': 'off' } },
  {
    files: ['{js,examples}/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
);
