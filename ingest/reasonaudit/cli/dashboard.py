import os
import socket
import sys
from typing import Annotated

import typer

from reasonaudit.bundled import project_root
from reasonaudit.cli.options import DEFAULT_DB, Db
from reasonaudit.cli.terminal import tell
from reasonaudit.errors import ReasonauditError

_LOOPBACK = "127.0.0.1"


def _check_port(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "No such address"
        raise ReasonauditError(
            f"The dashboard cannot listen on {host}, port {port}: {reason.lower()}.\n"
            "Choose another with --port or --host."
        ) from None


def command(
    port: Annotated[
        int | None,
        typer.Option(min=1, max=65535, help="By default 8501, or the next free one."),
    ] = None,
    host: Annotated[
        str, typer.Option(help="The address to listen on. The dashboard has no login.")
    ] = _LOOPBACK,
    browser: Annotated[bool, typer.Option(help="Open a browser, where there is one.")] = True,
    db: Db = DEFAULT_DB,
) -> None:
    """Read the results in a browser, from any figure down to its transcripts."""
    from reasonaudit.workflows.dashboard.following import start_following

    _check_port(host, port or 0)
    start_following(db.absolute())
    from streamlit.web.cli import main as streamlit

    # As options, these two outrank any STREAMLIT_ variable that was set for another app.
    options = [f"--server.address={host}", "--browser.gatherUsageStats=false"]
    if port:
        options.append(f"--server.port={port}")
    if not browser:
        options.append("--server.headless=true")
    if host not in (_LOOPBACK, "localhost", "::1"):
        tell(f"Warning: whoever can reach {host} can read every transcript and add labels.")
        # With a name to print, Streamlit does not ask the internet for this machine's address.
        options += ["--server.allowedHosts=*", f"--browser.serverAddress={host}"]
    os.environ["REASONAUDIT_DB"] = str(db.absolute())
    # Python would otherwise cache the pages' bytecode in the install folder.
    sys.dont_write_bytecode = True
    streamlit(["run", str(project_root() / "dashboards" / "app.py"), *options], "streamlit")
