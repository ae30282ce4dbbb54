// What the build needs a JavaScript runtime for. Arguments: the package's folder, and the logo.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { loadPyodide } from "pyodide";

const [folder, logo] = process.argv.slice(2);
process.on("uncaughtException", (error) => {
  console.error(error.message); // Node would print the whole of Pyodide, which is one line.
  process.exit(1);
});

await initWasm(readFileSync(new URL(import.meta.resolve("@resvg/resvg-wasm/index_bg.wasm"))));
mkdirSync(`${folder}/icons`);
for (const value of [16, 32, 48, 128]) {
  const drawing = new Resvg(readFileSync(logo), { fitTo: { mode: "width", value } });
  writeFileSync(`${folder}/icons/${value}.png`, drawing.render().asPng());
}

// Importing takes Python seconds in a browser, so it is done here, and the panel starts from the memory that results.
const python = await loadPyodide({ _makeSnapshot: true });
python.FS.writeFile("/jevelin.zip", readFileSync(`${folder}/jevelin.zip`));
python.runPython(`
import shutil, sys
shutil.unpack_archive("/jevelin.zip", "/app")
sys.path.append("/app")
import jevelin.extension.panel
`);
writeFileSync(`${folder}/pyodide/snapshot.bin`, python.makeMemorySnapshot());
