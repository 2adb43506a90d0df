// What a site holds of an instructor's pack. Each test builds one in a copy of the project, and reads its bytes.

import { expect } from "@playwright/test";
import { zipSync } from "fflate";
import { execFileSync, spawnSync } from "node:child_process";
import { appendFileSync, cpSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { button, test, write } from "./page";
import { root, textsUnder } from "./project";

const homework = {
  "pack.toml": `format = 2 # SECRET-comment
title = "Homework 2"
unit = [{ id = "sums", title = "Sums" }]
exercise = [{ id = "twice", unit = "sums", title = "Twice", kind = "write", variants = ["classes"] }]
`,
  "marks.txt": "SECRET-stray",
  "sums/twice/lesson.md": "\uFEFFThe lesson of Zoë.\r\n",
  "sums/twice/starter.lox": "fun twice(n) {}\n",
  "sums/twice/solution.lox": "fun twice(n) { return n + n; } // SECRET-solution\n",
  "sums/twice/tests/four.lox": "print twice(4); // expect: 8\n",
  "sums/twice/tests/.old.lox": "// SECRET-clutter\n",
  "sums/twice/hidden/five.lox": "// SECRET-hidden\nprint twice(5); // expect: 10\n",
  "sums/next-week/lesson.md": "SECRET-unlisted",
};

const here = (...path: string[]) => test.info().outputPath(...path);
const site = () => here("paralox/build-web/site");
const bytesOf = (folder: string) => Object.values(textsUnder(folder)).join("\n");
const secrets = () => bytesOf(site()).match(/SECRET-\w+/g) ?? [];

function writeTree(folder: string, files: Record<string, string | Buffer>) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(here(folder, path)), { recursive: true });
    writeFileSync(here(folder, path), text);
  }
}

/** From the folder above the project's, where the instructor keeps their packs. */
const build = (...options: string[]) =>
  spawnSync("paralox/dev", ["web", "site", ...options], { cwd: here(), encoding: "utf8" });

function expectStudentsEdition({ status, stderr }: ReturnType<typeof build>, lesson = "The lesson of Zoë.") {
  expect(status, stderr).toBe(0);
  expect(stderr).toContain("students' edition");
  expect(bytesOf(site()).includes(lesson)).toBe(true);
  expect(secrets()).toEqual([]);
}

test.beforeEach(() => {
  const filter = (path: string) => !path.endsWith("node_modules");
  for (const part of ["dev", "course", "examples", "core/syntax", "tools/dev", "tools/web"])
    cpSync(join(root, part), here("paralox", part), { recursive: true, filter });
  mkdirSync(here("paralox/build-web"));
  for (const part of ["tools/web/node_modules", "build-web/wasm", "build-web/notices.txt"])
    symlinkSync(join(root, part), here("paralox", part));
});

test("the built-in course keeps its public solutions and hidden tests", () => {
  const advice = "If course/ is Paralox's own, and not an instructor's, run: ./dev web mark-public";
  expect(bytesOf(join(root, "build-web/site")).includes("closures/counter/hidden/"), advice).toBe(true);
});

test("a named folder gives the students' edition, in which they can pass", async ({ page }) => {
  writeTree("week 2", homework);
  symlinkSync("../solution.lox", here("week 2/sums/twice/tests/link.lox"));
  expectStudentsEdition(build("--pack", "week 2"));

  await page.route("**/week-3/**", (route, request) =>
    route.fulfill({ path: join(site(), request.url().replace(/.*week-3\//, "") || "index.html") }),
  );
  await page.goto("#exercises/twice");
  await write(page, "fun twice(n) { return 2 * n; }", "Your answer");
  await button(page, "Check").click();
  await expect(page.locator(".outcome")).toHaveText(/^✓ 1 of 1.*may have more tests/);
  await expect(page.getByText("The course's solution")).toBeHidden();
});

test("so does a zip of the folder, and the zip that pack publish makes", () => {
  const entries = Object.entries(homework).map(
    ([path, text]) => [`homework/${path}`, Buffer.from(text)] as const,
  );
  writeFileSync(
    here("full.zip"),
    zipSync({ ...Object.fromEntries(entries), "__MACOSX/._a.lox": Buffer.of(255) }),
  );
  expectStudentsEdition(build("--pack=full.zip"));
  const fromFull = bytesOf(site());
  execFileSync(process.env.PARALOX ?? "paralox", ["pack", "publish", here("full.zip"), here("students.zip")]);
  expectStudentsEdition(build("--pack", "students.zip"));
  expect(bytesOf(site()) === fromFull).toBe(true);
});

test("a pack that is put in course/ gives the students' edition", () => {
  writeTree("paralox/course", homework);
  expectStudentsEdition(build());
});

test("so does the built-in course, once it is edited", () => {
  const withheld = [
    "closures/counter/hidden/late-start.lox",
    "closures/counter/solution.lox",
    "models/method-missing/solution.lox",
  ];
  for (const path of withheld) appendFileSync(here("paralox/course", path), "// SECRET-withheld\n");
  expectStudentsEdition(build(), "A function that remembers");
  expect(bytesOf(site()).includes("counter/solution.lox")).toBe(false);
});

test("solutions go in only when they are asked for, and stray files never", () => {
  writeTree("homework", homework);
  expect(build("--pack", "homework", "--with-solutions").stderr).toContain("anyone can read its solutions");
  expect(secrets().sort()).toEqual(["SECRET-comment", "SECRET-hidden", "SECRET-solution"]);
});

test("a faulty pack is refused with its cause, and no site is built", () => {
  writeTree("misspelt", { ...homework, "pack.toml": homework["pack.toml"].replace("kind", "knid") });
  writeTree("latin", { ...homework, "sums/twice/lesson.md": Buffer.from("Zoë", "latin1") });
  for (const [options, cause] of [
    [["--pack", "misspelt"], /pack.toml:4: .*'kind'/],
    [["--pack", "latin"], /lesson.md: The file is not UTF-8/],
    [["--pack", "latin/sums"], /no pack.toml/],
    [["--pack", "nowhere"], /There is no pack/],
    [["--pack", ""], /--pack takes/],
    [["homework"], /no option 'homework'/],
  ] as const) {
    const { status, stderr } = build(...options);
    expect(stderr).toMatch(cause);
    expect(status).not.toBe(0);
  }
  expect(existsSync(site())).toBe(false);
});
