"""Builds the extension's two packages. Everything that they run is inside them."""

import json
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
WEB, PACKAGE = ROOT / "web", ROOT / "src/jevelin"
SOURCE, MODEL = WEB / "extension", PACKAGE / "deciders/embedded/model"
# What the panel runs: four rooms, and the modules beside them that those import.
PACKED = ("core", "deciders", "browser", "extension", "__init__.py", "owner_only.py")
PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip")
LARGEST = 60_000_000
# Firefox's content script may be injected into one document twice.
ONCE = ("--banner:js=if(!globalThis.jevelin){", "--footer:js=}")


def run(program: str, *arguments: str | Path, cwd: Path = SOURCE) -> None:
    """Windows finds `npm.cmd` only by its full name."""
    subprocess.run([shutil.which(program) or program, *arguments], cwd=cwd, check=True)


def install(folder: Path) -> None:
    installed = folder / "node_modules/.package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < (folder / "package-lock.json").stat().st_mtime:
        run("npm", "ci", "--ignore-scripts", "--no-audit", "--loglevel=error", cwd=folder)


def bundle(out: Path, *arguments: str) -> None:
    options = ["--bundle", "--minify", "--log-level=warning", "--target=chrome126,firefox140", f"--outdir={out}"]
    run(str(WEB / "node_modules/.bin/esbuild"), *arguments, *options)


def files_in(folder: Path) -> dict[str, Path]:
    found = (file for file in sorted(folder.rglob("*")) if file.is_file() and "__pycache__" not in file.parts)
    return {file.relative_to(folder).as_posix(): file for file in found}


def pack(archive: Path, files: dict[str, Path], compression: int) -> None:
    with zipfile.ZipFile(archive, "w", compression, strict_timestamps=False) as packed:
        for name, file in files.items():
            packed.write(file, name)


def pack_python(archive: Path, scratch: Path) -> None:
    """The rooms as they are, but for the page scripts, which have the extension's additions."""
    bundle(scratch, "reader=page/reader.ts", "probe=../page/probe.ts")
    files = {name: file for name, file in files_in(PACKAGE).items() if name.split("/")[0] in PACKED}
    files = {name: file for name, file in files.items() if MODEL not in file.parents}
    files |= {f"browser/bundle/{name}": file for name, file in files_in(scratch).items()}
    pack(archive, {f"jevelin/{name}": file for name, file in files.items()}, zipfile.ZIP_STORED)


def build_shared(out: Path, scratch: Path) -> None:
    modules = SOURCE / "node_modules"
    (out / "pyodide").mkdir(parents=True)
    for name in PYODIDE:
        shutil.copy(modules / "pyodide" / name, out / "pyodide")
    for file in (modules / "onnxruntime-web/dist/ort-wasm-simd-threaded.wasm", SOURCE / "panel/panel.html"):
        shutil.copy(file, out)
    for file in (ROOT / "LICENSE", SOURCE / "NOTICE.txt"):
        shutil.copy(file, out)
    shutil.copytree(MODEL, out / "model")
    shutil.copytree(SOURCE / "_locales", out / "_locales")
    bundle(out, "workers/python.ts", "workers/model.ts", "--format=esm")
    pack_python(out / "jevelin.zip", scratch)
    run("node", SOURCE / "build/prepare.mjs", out, PACKAGE / "chat/icon.svg")


def build_for(browser: str, shared: Path, archive: Path) -> None:
    out, firefox = shared.with_name(browser), browser == "firefox"
    entries = ["panel=panel/main.tsx", "panel=panel/panel.css", "background=background.ts"]
    bundle(out, *entries, f"--define:FIREFOX={json.dumps(firefox)}")
    if firefox:
        bundle(out, "page/probe.ts")
        bundle(out, "page/content.ts", *ONCE)
    parts: dict[str, Any] = json.loads((SOURCE / "manifests.json").read_text(encoding="utf-8"))
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    (out / "manifest.json").write_text(json.dumps(parts["both"] | parts[browser] | {"version": version}, indent=2))
    pack(archive, files_in(out) | files_in(shared), zipfile.ZIP_DEFLATED)
    if (size := archive.stat().st_size) >= LARGEST:
        sys.exit(f"{archive} has {size:,} bytes, and the limit is {LARGEST:,}.")
    print(f"{archive}: {size / 1e6:.1f} MB")


def main(dist: Path) -> None:
    dist.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:
        list(pool.map(install, (WEB, SOURCE)))
        build_shared(shared := Path(scratch, "shared"), Path(scratch, "page"))
        archives = dist / "extension.zip", dist / "extension.xpi"
        list(pool.map(build_for, ("chromium", "firefox"), (shared, shared), archives))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT / "dist")
