"""DokuWiki from Debian's package, on PHP's own server, with the content in `wiki/`."""

import hashlib
import os
import re
import shutil
import subprocess
import time
from contextlib import ExitStack, closing
from html import unescape
from http.client import HTTPConnection
from pathlib import Path

from bench.apps import debian
from bench.apps.base import App, Request, SetupError, State
from bench.apps.process import HOST, free_port, serving
from bench.apps.wiki import data

_FILES = Path(__file__).parent / "wiki"
_SITE = "usr/share/dokuwiki"
_DATA_FOLDERS = "attic cache index locks log media media_attic media_meta meta pages tmp"
_CALLS_OUT = ("extension", "popularity")


class DokuWiki(App):
    home = "/doku.php"
    hint = f"sign in as nadia, {data.USERS['nadia'][0]}"

    def snapshot(self) -> State:
        self._drain()
        live = self.folder / "live"
        state: State = {}
        for page in (live / "data/pages").rglob("*.txt"):
            name = ":".join(page.relative_to(live / "data/pages").with_suffix("").parts)
            state["page", name] = {"id": name, "text": page.read_text(encoding="utf-8").strip()}
        users = live / "conf/users.auth.php"
        for line in users.read_text(encoding="utf-8").splitlines():
            if line and not line.startswith("#"):
                fields = re.split(r"(?<!\\):", line)
                state["user", fields[0]] = dict(
                    zip(("login", "password", "name", "email", "groups"), fields, strict=False)
                )
        for file in [*(live / "conf").rglob("*"), *(live / "data/media").rglob("*")]:
            if file.is_file() and file != users:
                state["file", str(file.relative_to(live))] = {"sha256": hashlib.sha256(file.read_bytes()).hexdigest()}
        return state

    def requests(self) -> list[Request]:
        self._drain()
        return super().requests()

    def _start(self, stack: ExitStack) -> str:
        _ensure_php()
        root = debian.unpacked("dokuwiki-1", _packages, _relocate)
        self._seed(root)
        settings = {
            "auto_prepend_file": _FILES / "prepend.php",
            "include_path": f".:{root}/usr/share/php",
            "session.save_path": self.folder / "live/sessions",
            "sendmail_path": "true",  # mail goes nowhere
            "allow_url_fopen": 0,
            "display_errors": 0,
            "opcache.revalidate_freq": 0,  # settings are PHP files, and a reset swaps them
        }
        php = ["php", *(f'-d{name}="{value}"' for name, value in settings.items())]
        env = {"BENCH_FOLDER": str(self.folder)}
        indexer = [*php, str(root / _SITE / "bin/indexer.php"), "-q"]
        indexed = subprocess.run(indexer, env={**os.environ, **env}, capture_output=True, text=True)
        if indexed.returncode:
            raise SetupError(f"DokuWiki could not index its pages: {(indexed.stdout + indexed.stderr)[-1000:]}")
        self._port = free_port()
        command = [*php, "-S", f"{HOST}:{self._port}", "-t", str(root / _SITE)]
        origin = stack.enter_context(serving(command, self._port, env, self.folder / "server.log"))
        # Compile the styles and scripts into the seed, so that no goal pays for it.
        for asset in re.findall(r'"(/lib/exe/(?:css|js|jquery)\.php[^"]*)"', self._get(self.home)):
            self._get(unescape(asset))
        self._drain()
        shutil.copytree(self.folder / "live", self.folder / "seed")
        return origin

    def _restore(self) -> None:
        self._drain()
        shutil.rmtree(self.folder / "live")
        shutil.copytree(self.folder / "seed", self.folder / "live")

    def _seed(self, root: Path) -> None:
        live = self.folder / "live"
        conf = live / "conf"
        shutil.copytree(root / "etc/dokuwiki", conf, ignore=shutil.ignore_patterns("*.auth.php"))
        shutil.copy(_FILES / "local.php", conf)
        (conf / "acl.auth.php").write_text(data.ACL)
        (conf / "users.auth.php").write_text(
            "".join(
                f"{login}:{password_hash(password)}:{name}:{login}@fernhill.example:{groups}\n"
                for login, (password, name, groups) in data.USERS.items()
            )
        )
        (live / "sessions").mkdir()
        for name in _DATA_FOLDERS.split():
            (live / "data" / name).mkdir(parents=True)
        for name, text in data.PAGES.items():
            page = live / "data/pages" / f"{name.replace(':', '/')}.txt"
            page.parent.mkdir(exist_ok=True)
            page.write_text(text, encoding="utf-8")
        # Revisions and caches go by whole seconds, so the seed must be clearly older than any edit.
        yesterday = time.time() - 86_400
        for path in live.rglob("*"):
            os.utime(path, (yesterday, yesterday))

    def _drain(self) -> None:
        # PHP's server does one request at a time: once it answers this one, the work before it has ended.
        self._get("/VERSION")

    def _get(self, path: str) -> str:
        with closing(HTTPConnection(HOST, self._port, timeout=30)) as connection:
            connection.request("GET", path)
            return connection.getresponse().read().decode(errors="replace")


def password_hash(password: str) -> str:
    return hashlib.md5(password.encode(), usedforsecurity=False).hexdigest()


def _ensure_php() -> None:
    if not shutil.which("php"):
        debian.install(["php-cli", "php-xml"])
    elif "xml" not in subprocess.run(["php", "-m"], capture_output=True, text=True).stdout.split():
        debian.install(["php-xml"])


def _packages() -> list[str]:
    libraries = [name for name in debian.dependencies("dokuwiki") if name.startswith(("libjs-", "libphp-", "php-"))]
    return ["dokuwiki", *(name for name in libraries if name != "php-xml")]


def _relocate(root: Path) -> None:
    """Debian spreads DokuWiki over the system by absolute paths: point them into `root`."""
    for name in ("plugins", "tpl"):
        (root / _SITE / "lib" / name).unlink()
        (root / "var/lib/dokuwiki/lib" / name).rename(root / _SITE / "lib" / name)
    for name in _CALLS_OUT:
        shutil.rmtree(root / _SITE / "lib/plugins" / name, ignore_errors=True)
    system_path = re.compile(rb"""(?<=['"])(?=/(?:usr/share/(?:php|javascript|dokuwiki)|(?:etc|var/lib)/dokuwiki))""")
    for script in (root / "usr/share").rglob("*.php"):
        if script.is_file() and not script.is_symlink():
            script.write_bytes(system_path.sub(lambda _: bytes(root), script.read_bytes()))
