// Starts the Python agent and the model, each in a worker, and lends them what only the panel can do.

import type { Turn } from "../ui/model";
import { Caller, Problem, type Services, serve } from "./calls";
import { askJev, mayAskJev } from "./jev";
import { loadSettings } from "./storage";
import { ChromiumTabs } from "./tabs/chromium";
import { FirefoxTabs } from "./tabs/firefox";

export type Agent = Caller;

function startModel(): Caller {
  const worker = new Worker("model.js", { type: "module" });
  const model = new Caller((call) => worker.postMessage(call));
  worker.onmessage = ({ data }) => model.hear(data);
  worker.onerror = (error) => model.end(new Problem("damaged", error.message));
  return model;
}

export function startAgent(onTurn: (turn: Turn) => void): Agent {
  const worker = new Worker("python.js", { type: "module" });
  const post = (channel: string, message: unknown) => worker.postMessage([channel, JSON.stringify(message)]);
  const agent = new Caller((call) => post("call", call));
  const tabs = new (FIREFOX ? FirefoxTabs : ChromiumTabs)((message) => post("devtools", message));
  const model = startModel();
  const services: Services = {
    tab: (start: string, again: boolean) => tabs.choose(start, again),
    release: () => tabs.release(),
    cut: (texts: string[]) => model.ask("cut", texts),
    run: (jobs: unknown[]) => model.ask("run", jobs),
    async choice() {
      const settings = await loadSettings();
      return { decider: (await mayAskJev(settings)) ? settings.decider : "embedded", url: settings.url };
    },
    async jev(request: object) {
      const settings = await loadSettings();
      return (await mayAskJev(settings)) ? askJev(settings, request) : [403, "Jev has been turned off."];
    },
  };
  worker.onerror = (error) => agent.end(new Problem("damaged", error.message));
  worker.onmessage = async ({ data: [channel, text] }) => {
    const message = JSON.parse(text);
    if (channel === "devtools") tabs.obey(message);
    else if (channel === "turn") onTurn(message);
    else if (channel === "reply") agent.hear(message);
    else if (channel === "call") post("reply", await serve(services, message, "browser_error"));
    else if (channel === "failed") agent.end(new Problem("damaged", message));
    else model.ask("load").then(() => performance.mark("ready"));
  };
  return agent;
}
