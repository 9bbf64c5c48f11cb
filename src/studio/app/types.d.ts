// What passes between the script and the studio's module. The .cpp files of ../ are the other side.
import type { View } from "../../web/page/types.js";

/** Text, or the bytes of what is none. */
export type Content = string | Uint8Array<ArrayBuffer>;
export type Files = Map<string, Content>;
export type Story = { title: string; main: string; files: Files };

/** From 0, and in UTF-16 units. */
export type Position = { line: number; character: number };
export type Range = { start: Position; end: Position };
export type Span = { path: string; range: Range };
/** From 1. */
export type Line = { path: string; line: number };
export type Refusal = { error: string };

export type Compiled = {
  errors: (Span & { message: string })[];
  title: string;
  language: string;
  sources: string[];
  outline: (Line & { keyword: string; heading: string })[];
};

export type Finding = Line & {
  kind: string;
  severity: "error" | "warning" | "note";
  message: string;
  cause: string;
  moves: string[];
};
export type StoryMap = { dot: string; places: { name: string; source: Line | null }[] };
export type Report = {
  outcome: "proved" | "faulty" | "timing" | "undecided" | "unwon";
  complete: boolean;
  verdict: string;
  open: string;
  findings: Finding[];
  walkthrough: string[] | null;
  map: StoryMap;
};
export type Chart = {
  heading: string;
  bars: { label: string; low: number; high: number; figure: string }[];
  remarks: string[];
};
export type News = { progress?: string; finding?: Finding };

export type Screen = { view: View; place: string; state: string; why: string; canUndo: boolean };
export type Tested = {
  path: string;
  error?: string;
  differences: { line: number; text: string }[];
  updated: string;
};
export type Tests = { results: Tested[]; lines: number; unseen: (Line & { words: string })[] };

type At = { path: string; position: Position };

/** For each request, its fields and its answer. A dot parts its type from its feature or action. */
export type Requests = {
  compiled: [{}, Compiled];
  examples: [{}, { stories: { name: string; title: string; language: string }[]; languages: string[] }];
  example: [{ name: string }, Record<string, string>];
  starter: [
    { kind: string; language: string; title: string; random: number[] },
    { source: string; transcript: string },
  ];
  identify: [{ name: string }, { format: "faden" | "part" | "twine" | "scott" | "other"; source?: string }];
  tweegoSources: [{ paths: string[] }, string[]];
  tweego: [{ name: string; files: Record<string, string> }, { source: string }];
  frame: [{ css: string }, string];
  prove: [{ seconds: number }, Report];
  odds: [{ seconds: number }, { best: string; charts: Chart[] }];
  map: [{}, StoryMap];
  test: [{}, Tests];
  page: [{ css: string; engine: string; hints: string }, string];
  book: [{ css: string }, string];
  "edit.complete": [At, { range: Range; offers: { word: string; kind: string }[] } | null];
  "edit.hover": [At, { range: Range; source: string; where: string } | null];
  "edit.define": [At, Span[] | null];
  "edit.renamable": [At, Span | null];
  "edit.rename": [At & { name: string }, Span[] | null];
  "play.begin": [{ seed: number; moves: string[] }, Screen | null];
  "play.reload": [{ seed: number }, Screen | null];
  "play.input": [{ input: object }, Screen | null];
  "play.undo": [{}, Screen | null];
  "play.recording": [{}, string | null];
  "play.source": [{}, Line | null];
};

/** To the game's frame. */
export type FrameNews = {
  theme?: string;
  language?: string;
  media?: Record<string, string>;
  view?: View;
  isNewGame?: boolean;
  takesFocus?: boolean;
};

/** What is kept in the browser. docs/studio.md describes it. */
export type Stored = {
  format: "faden studio";
  version: 1;
  id: string;
  revision: number;
  changed: number;
  title: string;
  main: string;
  texts: Map<string, string>;
  /** The key of each other file's bytes, by its path. */
  assets: Map<string, string>;
};
