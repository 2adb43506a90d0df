// Made by tests/api/write_protocol.cpp from the types in tools/api/page, which say what each member
// means. Change those, and not this file.

export type Pair = [number, number];

export type Files = Record<string, string>;

export interface Setup {
  source: string;
  variants: string[];
  model: string;
  input: string;
  unlimited: boolean;
}

export interface Mark {
  from: number;
  to: number;
  message: string;
}

export interface Ending {
  marks: Mark[];
  trace: string[];
  notes: string[];
  isOutOfSteps: boolean;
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

export interface Comparison {
  problems: string[];
  modelProblem: string | null;
  modelProblemLine: number;
  endings: (Ending | null)[];
  rows: Row[];
  omittedAfter: number;
  summary: string;
}

export interface Finding {
  text: string;
  code: string;
  deeds: string[];
}

export interface Blame {
  columns: Pair;
  findings: Finding[];
  remedy: string;
  remedied: string[] | null;
}

export interface Translation {
  language: string;
  code: string;
  problem: string;
}

export interface MenuRequest {
  variant: string;
  model: string;
}

export interface Named {
  name: string;
  meaning: string;
}

export interface Model {
  name: string;
  meaning: string;
  presets: Named[];
}

export interface Choice {
  name: string;
  meaning: string;
  spec: string;
  problem: string | null;
}

export interface Rule {
  name: string;
  question: string;
  value: string;
  choices: Choice[];
}

export interface Menu {
  models: Model[];
  start: string;
  rules: Rule[];
}

export interface StepRequest {
  setup: Setup;
  at: number | Pair;
}

export interface Deed {
  kind: "statement" | "print" | "waiting" | "operation" | "end";
  operation: string;
  outcome: string;
  failed: boolean;
  ending: Cell;
}

export interface Range {
  from: number;
  to: number;
}

export interface Search {
  holder: string;
  sought: string;
  found: boolean;
  box: number | null;
}

export interface Candidate {
  method: string;
  chosen: boolean;
  verdict: string;
}

export interface Winner {
  box: number;
  row: number;
}

export interface Reason {
  rule: string;
  text: string;
}

export interface Reasoning {
  searches: Search[];
  candidates: Candidate[];
  winner: Winner | null;
  reasons: Reason[];
}

export interface Variable {
  name: string;
  value: string;
}

export interface Frame {
  title: string;
  line: number;
  variables: Variable[];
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

export interface TellApartRequest {
  variants: string[];
  model: string;
  seed: number;
}

export interface Distinction {
  source: string | null;
  problem: string | null;
}

export interface Listing {
  paths: string[];
  isArchive: boolean;
}

export interface EditionRequest {
  files: Files;
  edition: "students" | "full";
}

export interface CourseRequest {
  files: Files;
  seed: string;
}

export interface Unit {
  id: string;
  title: string;
}

export interface Handout {
  path: string;
  text: string;
}

export interface Exercise {
  id: string;
  unit: string;
  title: string;
  kind: "predict" | "classify" | "identify" | "write" | "repair" | "model";
  lesson: string;
  hints: string[];
  variants: string[];
  model: string;
  handouts: Handout[];
  starter: string;
  solution: string | null;
}

export interface Outline {
  title: string;
  isStudentsCopy: boolean;
  units: Unit[];
  exercises: Exercise[];
}

export interface CheckRequest {
  files: Files;
  id: string;
  answer: string;
}

export interface Remark {
  text: string;
  listing: string;
  line: number;
}

export interface Observation {
  label: string;
  output: string[];
  ending: "finished" | "failed" | "stopped";
  message: string;
}

export interface Probe {
  line: number;
  sightings: Observation[];
}

export interface Check {
  name: string;
  passed: boolean;
  hidden: boolean;
  remarks: Remark[];
}

export interface Feedback {
  exercise: string;
  passed: boolean;
  score: number;
  points: number;
  summary: string;
  remarks: Remark[];
  probes: Probe[];
  checks: Check[];
}

export interface ReportRequest {
  setup: Setup;
  path: string;
}

/** The request and the answer of each operation. */
export interface Operations {
  compare: [Setup, Comparison];
  explain: [Setup, Blame[]];
  translate: [Setup, (Translation | null)[]];
  menu: [MenuRequest, Menu];
  step: [StepRequest, Step];
  distinguish: [TellApartRequest, Distinction];
  packFiles: [Listing, Record<string, string>];
  edition: [EditionRequest, Files];
  course: [CourseRequest, Outline];
  check: [CheckRequest, Feedback];
  nativeReport: [ReportRequest, string];
}
