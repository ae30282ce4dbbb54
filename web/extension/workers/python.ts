// Runs the agent's Python on Pyodide, off the panel's thread so that typing never waits for it.

import type { loadPyodide } from "pyodide";

const bytesOf = async (file: string) => new Uint8Array(await (await fetch(file)).arrayBuffer());
const post = (channel: string, text: string) => postMessage([channel, text]);

async function boot(): Promise<(channel: string, text: string) => void> {
  const indexURL = new URL("pyodide/", location.href).href;
  const [snapshot, sources] = [bytesOf("pyodide/snapshot.bin"), bytesOf("jevelin.zip")];
  const module: { loadPyodide: typeof loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  // The snapshot is Python's memory with every module imported. It holds no files.
  const python = await module.loadPyodide({ indexURL, _loadSnapshot: snapshot } as object);
  python.unpackArchive(await sources, "zip", { extractDir: "/app" });
  return python.pyimport("jevelin.extension.panel").start(post);
}

const receiver = boot();
receiver.then(
  () => post("ready", "null"),
  (error) => post("failed", JSON.stringify(String(error))),
);
self.onmessage = async ({ data: [channel, text] }) => (await receiver)(channel, text);
