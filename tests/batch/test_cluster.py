"""A batch on a real Ray cluster of two nodes, both on loopback."""

import contextlib
import secrets
import shlex
import socket
import tempfile
import threading
from pathlib import Path

import platformdirs
import psutil
import pytest

from jevelin.browser.find import find_browser
from tests.batch.rows import by_name, members, results, write_rows
from tests.flows.pages import REGISTERED, form
from tests.support import cli
from tests.support.chrome import eventually
from tests.support.site import page


@pytest.fixture
def cluster(monkeypatch):
    # Ray puts sockets in the folder, so its path has to be short.
    with tempfile.TemporaryDirectory(prefix="ray", dir="/tmp", ignore_cleanup_errors=True) as folder:
        # Without this file Ray asks the cloud providers' metadata addresses where it is, even with statistics off.
        Path(folder, "ray_bootstrap_config.yaml").write_text("{}")
        environment = {
            "XDG_CACHE_HOME": str(platformdirs.user_cache_path()),
            "HOME": folder,
            "RAY_TMPDIR": folder,
            "RAY_AUTH_MODE": "token",
            "RAY_AUTH_TOKEN": secrets.token_hex(32),
            "RAY_USAGE_STATS_ENABLED": "0",
            # Ray then takes loopback for the machine's address, and does not look for a route out.
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
            "RAY_enable_worker_prestart": "0",
        }
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        from ray.cluster_utils import Cluster  # It reads the environment as it is imported.

        cluster = Cluster(shutdown_at_exit=False)
        try:
            yield cluster
        finally:
            for node in cluster.list_all_nodes():
                kill(node)


def add_node(cluster, name, cpus):
    """Its browser tells the site which node it is on."""
    browser = Path(f"{name}-browser").absolute()
    browser.write_text(f'#!/bin/sh\nexec {shlex.quote(find_browser())} --user-agent=Headless-{name} "$@"\n')
    browser.chmod(0o755)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JEVELIN_BROWSER", str(browser))
        local = {"node_ip_address": "127.0.0.1", "include_dashboard": False, "dashboard_agent_listen_port": 0}
        return cluster.add_node(num_cpus=cpus, **local)


def kill(node):
    """As a power cut would: the node's own processes, their workers and the workers' browsers."""
    doomed = []
    for started in (info.process for infos in node.all_processes.values() for info in infos):
        if started.poll() is None:
            doomed += [process := psutil.Process(started.pid), *process.children(recursive=True)]
    for process in doomed:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()


@pytest.mark.timeout(500)
def test_a_node_is_killed_and_no_row_is_lost_or_sent_twice(cluster, site):
    add_node(cluster, "head", cpus=1)
    second = add_node(cluster, "second", cpus=2)
    killed, loads = threading.Event(), []

    def on_second(request):
        return "second" in request.headers["User-Agent"]

    def load(request):
        """The second node is held with one row still loading, and one sent but not answered."""
        loads.append(on_second(request))
        if not on_second(request) or loads.count(True) == 1:
            killed.wait()
        return page("Members", form())

    def register(request):
        if on_second(request):
            killed.wait()
        return REGISTERED

    write_rows(members(6), site.serve({"/": load, "POST /register": register}))
    options = ["--yes", "--ray", cluster.address, "--timeout", "300"]
    batch = cli.start("batch", "rows.csv", "--out", "out.jsonl", *options)
    try:
        eventually(lambda: site.posted() or batch.poll() is not None, 200)
        kill(second)
    finally:
        killed.set()
        ended = cli.finish(batch)
    assert ended.code == 1, ended.stderr
    assert by_name(site.posted()) == members(6)
    cut_off = site.posted()[0]["name"]
    expected = [(row["name"], "uncertain" if row["name"] == cut_off else "done") for row in members(6)]
    assert [(line["input"]["name"], line["status"]) for line in results()] == expected
    assert (loads.count(True), loads.count(False)) == (2, 5)
    assert "replay" in {step["decider"] for line in results() for step in line["steps"]}


def test_a_wrong_address_is_named_at_once(site):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        ended = cli.jevelin("batch", write_rows(members(1), site.url), "--out", "out.jsonl", "--ray", address)
    assert (ended.code, f"No Ray cluster answers at {address}" in ended.stderr) == (4, True)
