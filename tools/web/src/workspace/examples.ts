import { blankWorkspace, mostColumns, ownModel, type Workspace } from "./workspace";

export interface Example {
  name: string;
  /** The first paragraph of its opening comment. */
  summary: string;
  workspace: Workspace;
}

const files = import.meta.glob<string>("../../../../examples/**/*.lox", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** The text of each file, by the part of its path below examples/ that the pattern captures. */
function textsOf(pattern: RegExp): [name: string, text: string][] {
  return Object.entries(files).flatMap(([path, text]) => {
    const name = pattern.exec(path.replace(/.*\/examples\//, ""))?.[1];
    return name ? [[name, text]] : [];
  });
}

/** An example is also a test. The comments that state its results would give them away, and go stale. */
function withoutTestComments(text: string): string {
  return text
    .replace(/^\/\/ variants:.*\n/m, "\n")
    .replace(/^(?:[ \t]*\/\/.*\n)*[ \t]*\/\/ expect\b.*\n/gm, "")
    .replace(/[ \t]*\/\/ expect\b.*/g, "")
    .replace(/\n{3,}/g, "\n\n")
    .trimStart();
}

function summaryOf(text: string): string {
  const comment = /^(?:\/\/ (?!variants:).*\n)*/.exec(text)?.[0] ?? "";
  return comment
    .replace(/^\/\/|\n/gm, "")
    .replace(/^ The `\w+` rule: (.)/, (_, first: string) => first.toUpperCase())
    .replace(/:$/, ".")
    .replaceAll("`", "");
}

function exampleOf(name: string, text: string, model = ""): Example {
  const specs = /^\/\/ variants: (.*)/m.exec(text)?.[1]?.split(" ") ?? blankWorkspace.variants;
  const variants = specs.slice(0, mostColumns).map((spec) => spec.replace(/^.*\.lox/, ownModel));
  return {
    name: name.replaceAll("-", " "),
    summary: summaryOf(model || text),
    workspace: { ...blankWorkspace, source: withoutTestComments(text), variants, model },
  };
}

const examplesOf = (pattern: RegExp) => textsOf(pattern).map(([name, text]) => exampleOf(name, text));

export const exampleModels = Object.fromEntries(textsOf(/^models\/(?!.*-demo)([^/]*)\.lox/));

const threeAnswers = examplesOf(/^(three-answers)/);
export const firstExample = threeAnswers[0]?.workspace ?? blankWorkspace;

export const exampleGroups = {
  "Objects and methods": [
    ...threeAnswers,
    ...examplesOf(/^objects\/(.*)\.lox/),
    ...examplesOf(/^(?!three-answers)([^/]*)\.lox/),
  ],
  "Puzzles of real languages": examplesOf(/^languages\/(.*)\.lox/),
  "One rule at a time": examplesOf(/^rules\/(.*)\.lox/),
  "Models written in Lox": textsOf(/^models\/([^/]*)-demo/).map(([name, text]) =>
    exampleOf(name, text, exampleModels[name]),
  ),
};
