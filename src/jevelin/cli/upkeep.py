"""`jevelin doctor`, `clean`, `skill` and `completion`."""

import json as jsonlib
import os
import shutil
from dataclasses import asdict
from pathlib import Path
from typing import Literal

from jevelin.cli.calls import RESIDENT, sessions_folder
from jevelin.cli.options import Flag, Json

_EXIT_SECONDS = 12


def doctor(*, json: Json = False) -> int:
    """Check Python, the settings, the browser, the model, keys and ports. Exits with 1 if something must be fixed.

    It starts the browser and loads the model.
    """
    from jevelin.api.doctor import examine
    from jevelin.cli.display import say
    from jevelin.cli.servers import PORT

    checks = examine(PORT)
    if json:
        print(jsonlib.dumps({"checks": list(map(asdict, checks))}))
    for check in [] if json else checks:
        say(
            f"{check.state:<5} {check.name:<9} {check.detail}", {"ok": "", "note": "yellow", "fail": "red"}[check.state]
        )
        if check.fix:
            say(f"{'':16}{check.fix}", "dim")
    return int(any(check.state == "fail" for check in checks))


def _stop_residents(folder: Path) -> int:
    import psutil

    mark = ["-m", RESIDENT, str(folder)]
    ours = [process for process in psutil.process_iter(["cmdline"]) if (process.info["cmdline"] or [])[2:5] == mark]
    for ending in ("terminate", "kill"):
        for process in filter(psutil.Process.is_running, ours):
            getattr(process, ending)()
        psutil.wait_procs(ours, _EXIT_SECONDS)
    return len(ours)


def clean(*, profiles: Flag = False) -> int:
    """Stop the browsers that this home folder started, and remove their scratch data. Runs and downloads are kept.

    Parameters
    ----------
    profiles
        Also remove the named profiles, with the logins in them.
    """
    from jevelin.api.cleaning import remove_profiles, stop_browsers

    folder = sessions_folder()
    residents = _stop_residents(folder)
    shutil.rmtree(folder, ignore_errors=True)
    print(f"Stopped {residents} resident sessions and {stop_browsers(folder.parent)} other browsers.")
    if profiles:
        print(f"Removed profiles: {', '.join(remove_profiles(folder.parent)) or 'none'}.")
    return 0


def skill() -> int:
    """Print a short skill file, for an agent that prefers commands to MCP. Save it as skills/jevelin/SKILL.md."""
    print(Path(__file__).with_name("skill.md").read_text(encoding="utf-8"), end="")
    return 0


def completion(shell: Literal["bash", "zsh", "fish"] | None = None, /) -> int:
    """Print the completion script for a shell, as in: eval "$(jevelin completion bash)".

    Parameters
    ----------
    shell
        By default, yours.
    """
    from jevelin.cli.commands import app

    usual = Path(os.environ.get("SHELL", "")).name
    print(app.generate_completion(shell=shell or ("zsh" if usual == "zsh" else "fish" if usual == "fish" else "bash")))
    return 0
