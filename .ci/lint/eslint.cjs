'use strict';

const RULES = `
  curly eqeqeq no-cond-assign no-const-assign no-constant-condition no-dupe-args
  no-dupe-keys no-empty no-empty-character-class no-fallthrough no-func-assign
  no-global-assign no-invalid-regexp no-self-assign no-undef no-unreachable
  no-unsafe-optional-chaining no-unused-expressions no-unused-vars
  no-use-before-define no-useless-escape no-var prefer-const strict use-isnan
  valid-typeof`;

module.exports = [
  {
    languageOptions: {
      ecmaVersion: 2021,
      sourceType: 'commonjs',
      globals: { __dirname: 'readonly', Buffer: 'readonly', process: 'readonly' },
    },
    rules: Object.fromEntries(RULES.match(/\S+/g).map((rule) => [rule, 'error'])),
  },
];
