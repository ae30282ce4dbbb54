import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest

from tests.support.site import Reply, Site, page
from tests.web.helpers import SAVE

WIDGETS = Path(__file__).with_name("widgets")
NPM = shutil.which("npm") or "npm"  # On Windows it is npm.cmd.


@pytest.fixture(scope="session")
def bundles(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The pages in `widgets/`, bundled with their real libraries."""
    if not (WIDGETS / "node_modules").is_dir():
        subprocess.run([NPM, "ci"], cwd=WIDGETS, check=True)
    folder = tmp_path_factory.mktemp("bundles")
    options = ["--bundle", "--minify", "--jsx=automatic", "--log-level=error", f"--outdir={folder}"]
    entries = map(str, WIDGETS.glob("*.jsx"))
    subprocess.run([NPM, "exec", "--no", "--", "esbuild", *entries, *options], cwd=WIDGETS, check=True)
    return folder


@pytest.fixture
def show(site: Site) -> Callable[..., str]:
    """Serves a page whose scripts can call `save(fields)`, which posts them and says that it did."""

    def show(title: str, body: str) -> str:
        saved = page("Saved", "<p role=status>Your changes have been saved.</p>")
        return site.serve({"/": page(title, SAVE + body), "POST /save": saved})

    return show


@pytest.fixture
def widget(site: Site, show: Callable[..., str], bundles: Path) -> Callable[[str, str], str]:
    """`widget("mui#select", title)` serves one example from `widgets/mui.jsx`."""

    def widget(name: str, title: str) -> str:
        library, _, example = name.partition("#")
        style = bundles / f"{library}.css"
        script = (bundles / f"{library}.js").read_bytes()
        site.serve({"/w.js": Reply(script, headers={"Content-Type": "text/javascript; charset=utf-8"})})
        site.serve(
            {"/w.css": Reply(style.read_bytes() if style.exists() else "", headers={"Content-Type": "text/css"})}
        )
        return show(
            title,
            f"<link rel=stylesheet href=/w.css><div id=app data-example={example}></div><script src=/w.js></script>",
        )

    return widget
