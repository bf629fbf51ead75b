// Plants features that Safari 15.0 lacks, to show that the linters notice.

import assert from "node:assert/strict";
import { test } from "node:test";

import { ESLint } from "eslint";

const REFUSED = {
  js: [
    "[1].at(0);",
    "structuredClone(1);",
    'Object.hasOwn({}, "a");',
    "/(?<=a)b/.test('ab');",
    "export class A { static { A.b = 1; } }",
    "document.forms[0].requestSubmit();",
    'document.querySelector("dialog").showModal();',
  ],
  css: [
    "a:has(b) { color: red }",
    "a:hover, a:focus-visible { color: red }",
    "a { height: 100dvh }",
    "a { height: 100vh; height: calc(100dvh - var(--bar)) }",
    "a { --width: 3cqw }",
    "a { color: color-mix(in srgb, red, blue) }",
    "a { overflow: clip }",
    "a { user-select: none }",
    "a { & b { color: red } }",
    "@container (min-width: 1px) { a { color: red } }",
    "@media (width > 3px) { a { color: red } }",
  ],
};
const ALLOWED = {
  js: ["document.body.replaceChildren();", "export class A { #b = 1; c = this.#b; }"],
  css: [
    "a { height: 100vh; height: 100dvh }",
    "a { -webkit-user-select: none; user-select: none }",
    "a { aspect-ratio: 1; inset: 0; overscroll-behavior: none }",
    "@supports (height: 1dvh) { a { --height: 1dvh } }",
  ],
};

const linter = new ESLint();

async function rulesBroken(code, kind) {
  const [result] = await linter.lintText(code, { filePath: `static/planted.${kind}` });
  return result.messages.map((message) => message.ruleId).join();
}

for (const kind of ["js", "css"]) {
  for (const code of REFUSED[kind]) {
    test(`refuses ${code}`, async () =>
      assert.match(await rulesBroken(code, kind), /compat|es-x|restricted|safari/));
  }
  for (const code of ALLOWED[kind]) {
    test(`allows ${code}`, async () => assert.equal(await rulesBroken(code, kind), ""));
  }
}
