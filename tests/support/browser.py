"""A served dashboard, and Chromium to read it."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 300_000


@contextmanager
def serving(folder, *command):
    """Run a command that ends in its port option. Gives the address and the file of its output."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    log = folder / "server.log"
    with log.open("w") as out:
        server = subprocess.Popen(
            [*map(str, command), str(port)],
            cwd=folder,
            env={**os.environ, "PYTHONUNBUFFERED": "1"},
            stdout=out,
            stderr=out,
        )
    try:
        while "URL" not in log.read_text():
            assert server.poll() is None, log.read_text()
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}", log
    finally:
        server.terminate()
        server.wait()


@contextmanager
def opened_chromium():
    path = shutil.which("chromium")
    assert path, "Run scripts/install-test-programs.sh"
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-quic"])
        yield browser
        browser.close()


def settled(tab, heading):
    expect(tab.locator("h1")).to_have_text(heading)
    tab.wait_for_selector("[data-test-script-state=notRunning]", timeout=PATIENCE_MS)
    assert tab.get_by_test_id("stException").count() == 0
