// A turn as `core/conversation/turn.py` writes it, and what a person can do about one.

export type TurnState =
  "running" | "pausing" | "waiting" | "driving" | "paused" | "finished" | "stopped" | "interrupted";
export type Verdict = "confirmed" | "not_met" | "unknown";

export interface Step {
  number: number;
  operation: string;
  description: string;
  target: string;
  url: string;
  outcome: "executed" | "not_executed" | "uncertain";
  problem: string;
  commits: boolean;
  decider: string;
  confidence: number;
  decide_ms: number;
  act_ms: number;
  settle_ms: number;
}

export interface ApprovalRequest {
  kind: "approval";
  operation: string;
  target: string;
  row: string;
  page: string;
  sends_to: string;
  values: Record<string, string>;
  again: boolean;
}

export interface ValuesRequest {
  kind: "values";
  wanted: { name: string; label: string; options: string[] }[];
}

export interface PersonRequest {
  kind: "person";
  reason: "login" | "code" | "check" | "payment" | "secret" | "file";
  evidence: string[];
  page: string;
}

export interface Conclusion {
  verdict: Verdict;
  answer: string;
  findings: { task: string; evidence: string; url: string }[];
  remaining: string[];
  reason: string;
  detail: string;
  complaint: string;
  stood_on: string;
  source: string;
  downloads: string[];
  notices: string[];
}

export interface Turn {
  number: number;
  text: string;
  state: TurnState;
  activity: "working" | "reading" | "searching" | "checking";
  steps: Step[];
  request: ApprovalRequest | ValuesRequest | PersonRequest | null;
  requests: number;
  given: Record<string, string>;
  approvals: number;
  conclusion: Conclusion | null;
  checks: number;
  can_check: boolean;
  elapsed_ms: number;
}

/** `request` is the turn's `requests` when the card was drawn. */
export interface TurnActions {
  approve(request: number): void;
  giveValues(request: number, values: Record<string, string>): void;
  pause(): void;
  carryOn(): void;
  stop(): void;
  takeControl?(): void;
  checkAgain?(): void;
  saveFlow?(turn: number): void;
  open?(url: string): void;
}

export const isWorking = (state?: TurnState | null) => state === "running" || state === "pausing";
export const isHeld = (state?: TurnState | null) => state === "waiting" || state === "driving" || state === "paused";
