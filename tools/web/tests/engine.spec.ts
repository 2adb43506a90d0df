// The WebAssembly build against the native one, in the page's own worker and so on the browser's own stack.

import { expect, type Page } from "@playwright/test";
import { spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { ownModel } from "../src/workspace/workspace";
import { test } from "./page";
import { filesUnder, root, startEngine } from "./project";

const models = ["classes", "prototypes", "multimethods"];

/** What a command prints, whatever its exit status, with no input. */
function output(command: string, options: string[], cwd: string): Promise<string> {
  return text(spawn(command, options, { cwd, stdio: ["ignore", "pipe", "ignore"] }).stdout);
}

async function expectNativeResults(page: Page, paths: string[]) {
  const ask = await startEngine(page);
  const folder = test.info().outputPath();
  for (const path of paths) {
    const source = readFileSync(path, "utf8");
    const specs = /\/\/ variants: (.*)/.exec(source)?.[1]?.trim().split(/\s+/) ?? models;
    // The page has one name for a model written in Lox, so the command gets the script under that name.
    const script = /\S*\.lox/.exec(specs.join(" "))?.[0];
    const model = script ? readFileSync(join(dirname(path), script), "utf8") : "";
    writeFileSync(join(folder, ownModel), model);
    const variants = specs.map((spec) => (script ? spec.replace(script, ownModel) : spec));

    const setup = { source, variants, model, input: "", unlimited: false };
    const reply = ask("nativeReport", { setup, path }).catch(String);
    const options = ["--format=json", ...variants.flatMap((spec) => ["--as", spec])];
    const native = await output(process.env.PARALOX ?? "paralox", ["compare", path, ...options], folder);
    expect.soft(await reply, path).toEqual(native);
  }
}

function saved(sources: string[]): string[] {
  return sources.map((source, index) => {
    const path = test.info().outputPath(`${index}.lox`);
    writeFileSync(path, source);
    return path;
  });
}

test("the corpus and the examples give the native results and blame", async ({ page }) => {
  // An editor can't hold bytes that are not UTF-8.
  const isText = (path: string) => Buffer.from(readFileSync(path, "utf8")).equals(readFileSync(path));
  // The other files there are the scripts of models, or need a plug-in.
  const isProgram = (path: string) =>
    (path.includes("examples/models/") ? /models\/[^/]*-demo\.lox$/ : /\.lox$/).test(path);
  const paths = ["tests/corpus", "examples"]
    .flatMap((folder) => filesUnder(join(root, folder)))
    .filter(isProgram)
    .filter(isText);
  expect(paths.length).toBeGreaterThan(250);
  await expectNativeResults(page, paths);
});

test("nesting works to the language's limit, and is refused beyond", async ({ page }) => {
  const nests = [
    ["print ", "(", "1", ")", ";"],
    ["var x = 1; print ", "-", "x", "", ";"],
    ["var x; print ", "x = ", "1", "", ";"],
    ["print ", "abs(", "1", ")", ";"],
    ["print ", "[", "1", "][0]", ";"],
    ["print ", "object { x: ", "1", " }.x", ";"],
    ["print ", "fun () { return ", "1", "; }()", ";"],
    ["", "{", "print 1;", "}", ""],
    ["", "if (true) ", "print 1;", "", ""],
    ["", "for (;;) { ", "print 1;", " break; }", ""],
    ["", "fun f() {", "print 1;", "} f();", ""],
    ["", "class A { m() {", "print 1;", "} }", "print 1;"],
  ] as const;
  const sources = nests.flatMap(([before, open, core, close, after]) =>
    [1000, 1001].map(
      (depth) => `// variants: classes\n${before}${open.repeat(depth)}${core}${close.repeat(depth)}${after}`,
    ),
  );
  await expectNativeResults(page, saved(sources));
});

test("deep recursion and deep data work, and endless recursion overflows", async ({ page }) => {
  const recursions = [
    "fun go(n) { if (n == 0) return 0; return 1 + go(n - 1); }",
    "class A { init(n) { this.n = 0; if (n != 0) this.n = 1 + A(n - 1).n; } } fun go(n) { return A(n).n; }",
    "class A { m(n) { if (n == 0) return 0; return 1 + perform([#m, n - 1], this); } } fun go(n) { return A().m(n); }",
  ];
  const loop = "for (var i = 0; i < 100000; i = i + 1)";
  const sources = [
    ...recursions.map((functions) => `${functions} print go(100000); go(-1);`),
    "fun f() { return attempt(f); } print f();",
    `var x = []; ${loop} x = [x]; print len(str(x));`,
    `var s = ""; ${loop} s = "a" + s + "b"; print len(s); print s[99999];`,
    `// variants: prototypes\nvar o = object { x: 1 }; ${loop} o = object(o) {}; print o.x;`,
    "print [1][4294967296];",
    'print slice("abc", 4294967296, 4294967297);',
  ];
  await expectNativeResults(page, saved(sources));
});
