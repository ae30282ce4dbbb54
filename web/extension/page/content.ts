// Firefox only: the content script, which serves the reader and simulated input to the panel.

import { resolve } from "../../page/refs";
import { suspects, unseal } from "../../page/tree";
import { type Services, serve } from "../calls";
import { announceFocus, frameIdOf } from "./events";
import { insertText, key } from "./keys";
import { mouse } from "./mouse";
import { ANSWER, QUESTION, type Question } from "./questions";
import { reader } from "./reader";

let panel: chrome.runtime.Port | undefined;
/** What the run says to the page's next dialog. Null while the person has the tab. */
let answers: { confirm?: boolean; prompt?: string } | null = null;

const tell = (news: string, about = {}) => panel?.postMessage({ news, ...about });

/** Firefox opens a closed shadow root for any content script. */
async function read(...given: unknown[]): Promise<unknown> {
  const reading = await reader.read?.(...given);
  const roots = suspects.splice(0).flatMap((host) => Reflect.get(host, "openOrClosedShadowRoot") ?? []);
  for (const root of roots) unseal(root);
  if (roots.length) return read(given[0], "brisk", ...given.slice(2));
  // Firefox will not tell of a download, so none is waited for.
  return reading && { ...reading, suspects: 0, downloads: 0 };
}

const services: Services = {
  ...reader,
  read,
  canGoBack: () => history.length > 1,
  frameOf: (ref: string) => frameIdOf(resolve(ref)),
  answerDialogs(given: typeof answers) {
    answers = given;
  },
  "Input.dispatchMouseEvent": (params) => mouse(params, (url) => tell("window", { url, blocked: true })),
  "Input.dispatchKeyEvent": key,
  "Input.insertText": insertText,
};

addEventListener("beforeunload", () => tell("leaving"));
addEventListener(QUESTION, (event) => {
  if (!answers) return;
  const question: Question = JSON.parse((event as CustomEvent<string>).detail);
  if (question.type === "window") {
    if (/^https?:/.test(question.url)) tell("window", { url: String(question.url), blocked: !!question.blocked });
    return;
  }
  const value = { alert: undefined, confirm: !!answers.confirm, prompt: answers.prompt || null }[question.type];
  if (question.type !== "alert") answers[question.type] = undefined; // An approval is one yes.
  tell("dialog", { type: String(question.type), message: String(question.message) });
  dispatchEvent(new CustomEvent(ANSWER, { detail: JSON.stringify({ value }) }));
});

chrome.runtime.onConnect.addListener((port) => {
  panel = port;
  port.onMessage.addListener(async (call) => {
    const served = serve(services, call, "page");
    announceFocus();
    const reply = await served;
    if (panel === port) port.postMessage(reply);
  });
  port.onDisconnect.addListener(() => {
    if (panel === port) [panel, answers] = [undefined, null];
  });
});
