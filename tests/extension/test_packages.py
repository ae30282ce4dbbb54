import json
import subprocess
import zipfile

import pytest

from tests.extension.conftest import ROOT

pytestmark = pytest.mark.timeout(600)


@pytest.mark.parametrize("name", ["extension.zip", "extension.xpi"])
def test_a_package_is_whole_and_explains_each_permission(dist, name):
    assert (dist / name).stat().st_size < 60_000_000
    with zipfile.ZipFile(dist / name) as package:
        manifest, panel = json.loads(package.read("manifest.json")), package.read("panel.js").decode()
        assert all(package.read(icon).startswith(b"\x89PNG") for icon in manifest["icons"].values())
    manual = (ROOT / "docs/extension.md").read_text(encoding="utf-8")
    for permission in manifest["permissions"]:
        assert panel.count(f'"permission.{permission}"') == 4
        assert f"| `{permission}` |" in manual
    assert not manifest.keys() & {"content_scripts", "externally_connectable", "web_accessible_resources"}


def test_mozillas_linter_finds_no_error(dist):
    command = [ROOT / "web/extension/node_modules/.bin/web-ext", "lint", "--output=json", "--no-config-discovery"]
    report = subprocess.run([*command, "--source-dir", dist / "extension.xpi"], capture_output=True, text=True)
    assert json.loads(report.stdout)["errors"] == []
