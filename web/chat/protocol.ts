// What the page and `chat/window.py` say to each other.

import type { Looks } from "../ui/fields";
import type { Turn, TurnState } from "../ui/model";

export interface Summary {
  id: string;
  title: string;
  url: string;
  archived: boolean;
  updated_at: number;
  state?: TurnState | null;
}

export interface View {
  url: string;
  title: string;
  loading: boolean;
  can_go_back: boolean;
  can_go_forward: boolean;
  popup: boolean;
  focus: string;
  selection: string;
  dialog: { kind: string; message: string } | null;
}

export interface Highlight {
  box: [left: number, top: number, width: number, height: number];
  lasting: boolean;
}

export interface ModelSettings {
  decider: "auto" | "embedded" | "jev";
  provider: "auto" | "typesafe" | "openrouter" | "custom";
  jev_url: string;
  jev_model: string;
  writer_model: string;
  profile: string;
}

/** `keys` says where each provider's key comes from. */
export type Settings = Looks & ModelSettings & { keys: Record<string, string | null> };

/** One whose file cannot be read has only a `problem`. */
export interface SavedFlow {
  name: string;
  goal?: string;
  parameters?: Record<string, string>;
  secrets?: string[];
  problem?: string;
}

export type Input =
  | { type: "key"; chord: string }
  | { type: "text"; text: string }
  | {
      type: "pointer";
      action: "down" | "up" | "move" | "wheel";
      x: number;
      y: number;
      held?: boolean;
      clicks?: number;
      modifiers?: number;
      dx?: number;
      dy?: number;
    };

export type Command =
  | { type: "open" | "delete" | "export"; conversation: string }
  | { type: "send"; text: string }
  | { type: "approve"; request: number }
  | { type: "values"; request: number; values: Record<string, string> }
  | { type: "steer"; move: "pause" | "continue" | "stop" | "drive" | "check" }
  | { type: "go"; where: "back" | "forward" | "reload" | "close" | "open"; address?: string }
  | { type: "give"; input: Input }
  | { type: "dialog"; accept: boolean; reply: string }
  | { type: "fit"; width: number; height: number; density: number }
  | { type: "history"; query: string; archived: boolean; limit: number }
  | { type: "change"; conversation: string; title?: string; archived?: boolean }
  | { type: "flows" }
  | { type: "keep"; turn: number; name: string }
  | { type: "forget"; name: string }
  | { type: "replay"; name: string; values: Record<string, string>; secrets: Record<string, string> }
  | { type: "choose"; settings: Partial<Looks & ModelSettings> }
  | { type: "key"; name: string; key: string | null }
  | { type: "test"; settings: Partial<ModelSettings>; key: string };

export interface News {
  connection: { open: boolean };
  picture: { picture: Blob };
  settings: { settings: Settings; version: string };
  conversation: { summary: Summary; turns: Turn[] };
  turn: { turn: Turn };
  view: { view: View };
  highlight: { highlight: Highlight | null };
  history: object;
  reply: { id: number; result?: unknown; error?: { code: string; detail: string } };
  problem: { problem: Problem };
}

export class Problem extends Error {
  constructor(
    readonly code: string,
    detail = "",
  ) {
    super(detail);
  }
}
