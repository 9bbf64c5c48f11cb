// What passes between the page and the module. ../requests.cpp and ../../shell/view_json.cpp are the other side.

export type Point = { x: number; y: number };
export type Text = { kind: string; runs: { text: string; italic: boolean; bold: boolean; entry?: number }[] };
export type Entry = { id: number; label: string; key: string; value: string; hue: string };
export type Piece = { at: Point; kind: string; hue: string; symbol: string; health: number };
export type Scene = { layers: { path: string; at: Point }[]; alt: string };

export type Board = {
  size: Point;
  /** A letter for each field, from "a", in the order of `shell::Tile`. */
  tiles: string;
  pieces: Piece[];
  focus: Point;
  fine: boolean;
};

export type View = {
  layout: "menu" | "story" | "game";
  title: string;
  status: string;
  scene: Scene | null;
  board: Board | null;
  banner: string;
  isResult: boolean;
  badges: { hue: string; text: string; chosen: boolean }[];
  text: Text[];
  entries: Entry[];
  prompt: boolean;
  buttons: Entry[];
  hint: string;
  notice: string;
  audio: { music: string; sounds: string[]; cue: number };
  selected: number | null;
  fresh: number;
  revision: number;
  ticking: boolean;
  storageError?: string;
  /** What keys have just typed for the prompt. */
  typed?: string;
  awaitsHint?: boolean;
};

/** Each is answered with a View, but for those that name something else. "line" and "load" come with bytes. */
export type Request =
  | { type: "begin"; game: string; seed: string; locale: string; story?: object }
  | { type: "press"; key: string; pad: number; held: boolean; repeats?: boolean }
  | { type: "hold"; key: string; pad: number; down: boolean }
  | { type: "pick" | "hover"; id: number; repeats?: boolean }
  | { type: "touch" | "resize"; x: number; y: number; repeats?: boolean }
  | { type: "tick"; count: number }
  | { type: "load"; name: string }
  | { type: "hint"; found?: object | null }
  | { type: "line" | "save" | "transcript" | "game" | "undo" | "restart" | "storage" };

export type Send = (request: Request, bytes?: string | Uint8Array) => void;

export type PageFunctions = Record<string, (first: string, second: string) => string | null | void>;

export type ModuleExports = {
  memory: WebAssembly.Memory;
  _initialize(): void;
  argument(index: number, size: number): number;
  addFile(): void;
  request(): number;
  answer(): number;
};

/** What publish/page.cpp embeds. */
export type PageData = {
  game: "story" | "race" | "ambush";
  story?: { files: Record<string, string> };
  pictures: Record<string, string>;
  sounds?: Record<string, string>;
  opening?: { storyId: string; view: View } | null;
  labels: Record<string, Record<string, string>>;
};

declare global {
  interface Uint8ArrayConstructor {
    fromBase64?(text: string): Uint8Array<ArrayBuffer>;
  }
}
