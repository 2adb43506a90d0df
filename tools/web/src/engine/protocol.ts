// What the page asks of the C++ in tools/api, and what it gets. A list by column has null for a column whose
// variant is not valid.

export interface Setup {
  source: string;
  variants: string[];
  model: string;
  input: string;
  unlimited?: boolean;
}

export interface Range {
  from: number;
  to: number;
}

export interface Mark extends Range {
  message: string;
}

export interface Cell {
  kind: "nothing" | "output" | "stderr" | "exit" | "compile-error" | "error" | "stopped";
  text: string;
  line: number;
}

export interface Row {
  omittedBefore: number;
  line: number;
  code: string;
  differs: boolean;
  cells: (Cell | null)[];
}

export interface Ending {
  marks: Mark[];
  trace: string[];
  notes: string[];
  isOutOfSteps: boolean;
}

export type Pair = [number, number];

export interface Blame {
  columns: Pair;
  findings: { text: string; code: string; deeds: string[] }[];
  remedy: string;
  /** The variants of all columns after the change that the remedy names. */
  remedied: string[] | null;
}

export interface Comparison {
  problems: string[];
  modelProblem: string | null;
  endings: (Ending | null)[];
  rows: Row[];
  omittedAfter: number;
  summary: string;
}

export interface Named {
  name: string;
  meaning: string;
}

export interface Rule {
  name: string;
  question: string;
  value: string;
  choices: (Named & { spec: string; problem: string | null })[];
}

export interface Menu {
  models: (Named & { presets: Named[] })[];
  start: string;
  rules: Rule[];
}

export type Deed =
  | { kind: "statement" | "print" | "waiting" }
  | { kind: "operation"; operation: string; outcome: string; failed: boolean }
  | { kind: "end"; ending: Cell };

export interface Search {
  holder: string;
  sought: string;
  found: boolean;
  /** The number of the holder's box in the diagram. */
  box: number | null;
}

export interface Reasoning {
  searches: Search[];
  candidates: { method: string; chosen: boolean; verdict: string }[];
  /** The chosen method, if the diagram lists it in a generic function. */
  winner: { box: number; row: string } | null;
  reasons: { rule: string; text: string }[];
}

export interface Frame {
  title: string;
  line: number;
  variables: { name: string; value: string }[];
}

export interface View {
  deed: Deed;
  line: number;
  range: Range;
  reasoning: Reasoning;
  frames: Frame[];
  dot: string;
  isDiagramCut: boolean;
  printsSkipped: number;
  prints: Cell[];
}

export interface Step {
  index: number;
  count: number;
  differs: boolean;
  parting: number | null;
  isCut: boolean;
  views: (View | null)[];
}

export interface Exercise {
  id: string;
  unit: string;
  title: string;
  kind: "predict" | "classify" | "identify" | "write" | "repair" | "model";
  /** Markdown. */
  lesson: string;
  hints: string[];
  variants: string[];
  handouts: { path: string; text: string }[];
  starter: string;
  solution: string | null;
}

export interface Outline {
  title: string;
  isStudentsCopy: boolean;
  units: { id: string; title: string }[];
  exercises: Exercise[];
}

export interface Remark {
  text: string;
  listing: string;
  line: number;
}

export interface Probe {
  line: number;
  sightings: {
    label: string;
    output: string[];
    ending: "finished" | "failed" | "stopped";
    message: string;
  }[];
}

export interface Feedback {
  passed: boolean;
  summary: string;
  remarks: Remark[];
  probes: Probe[];
  checks: { name: string; passed: boolean; remarks: Remark[] }[];
}

/** The text of each file of a pack, by its path. */
export type Files = Record<string, string>;

export interface Operations {
  compare: [Setup, Comparison];
  explain: [Setup, Blame[]];
  menu: [{ variant: string; model: string }, Menu];
  step: [{ setup: Setup; at: number | Pair }, Step];
  distinguish: [
    { variants: string[]; model: string; seed: number },
    { source: string | null; problem: string | null },
  ];
  edition: [{ files: Files; edition: "students" | "full" }, Files];
  course: [{ files: Files; seed: string }, Outline];
  check: [{ files: Files; id: string; answer: string }, Feedback];
  nativeReport: [{ source: string; variants: string[]; model: string; path: string }, string];
}

export type Operation = keyof Operations;
export type Request<Name extends Operation> = Operations[Name][0];
export type Answer<Name extends Operation> = Operations[Name][1];

export interface Message {
  module: WebAssembly.Module;
  operation: Operation;
  request: unknown;
}

/** After a crash, the worker's memory can't be trusted. */
export type Reply = { answer: unknown } | { error: string; crashed?: true };
