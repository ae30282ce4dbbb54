// The one WebSocket, which comes back by itself. Nothing is ever sent a second time.

import { useLayoutEffect, useRef } from "preact/hooks";
import { type Command, type News, Problem } from "./protocol";

const RETRY_MS = 1000;
const MESSAGE_LIMIT = 300_000;
const news = new EventTarget();
const waiting = new Map<number, PromiseWithResolvers<unknown>>();
let socket: WebSocket;
let lastId = 0;

function announce<Kind extends keyof News>(kind: Kind, detail: News[Kind]): void {
  news.dispatchEvent(new CustomEvent(kind, { detail }));
}

export function connect(): void {
  socket = new WebSocket(`ws://${location.host}/ws${location.search}`);
  socket.onopen = () => announce("connection", { open: true });
  socket.onclose = () => {
    for (const id of waiting.keys()) settle({ id, error: { code: "offline", detail: "" } });
    announce("connection", { open: false });
    setTimeout(connect, RETRY_MS);
  };
  socket.onmessage = ({ data }) => {
    if (data instanceof Blob) return announce("picture", { picture: data });
    const message = JSON.parse(data);
    if (message.type === "reply") settle(message);
    else announce(message.type, message);
  };
}

function settle({ id, result, error }: News["reply"]): void {
  const reply = waiting.get(id);
  waiting.delete(id);
  if (error) reply?.reject(new Problem(error.code, error.detail));
  else reply?.resolve(result);
}

/** Rejects with a `Problem`. */
export async function ask<Result = void>(command: Command): Promise<Result> {
  const [id, reply] = [++lastId, Promise.withResolvers<unknown>()];
  const message = JSON.stringify({ ...command, id }, (_, value) => value?.toWellFormed?.() ?? value);
  if (message.length > MESSAGE_LIMIT) throw new Problem("too_long");
  if (socket.readyState !== WebSocket.OPEN) throw new Problem("offline");
  waiting.set(id, reply);
  socket.send(message);
  return (await reply.promise) as Result;
}

export const report = (problem: Problem) => announce("problem", { problem });

/** A refusal is shown to the person. */
export function tell(command: Command): void {
  ask(command).catch(report);
}

export function useNews<Kind extends keyof News>(kind: Kind, listener: (news: News[Kind]) => void): void {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const hear = (event: Event) => latest.current((event as CustomEvent).detail);
    news.addEventListener(kind, hear);
    return () => news.removeEventListener(kind, hear);
  }, [kind]);
}
