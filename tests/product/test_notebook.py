import nbformat
import pytest
from nbclient import NotebookClient

from support.files import ROOT

pytestmark = pytest.mark.heavy


def test_the_quickstart_runs_in_a_real_kernel(tmp_path, monkeypatch):
    # The kernel is then this environment's, not one that the developer has registered.
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    notebook = nbformat.read(ROOT / "examples" / "quickstart.ipynb", as_version=4)

    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()

    outputs = {cell.id: cell.get("outputs", []) for cell in notebook.cells}
    shown = {name: made[-1]["data"] for name, made in outputs.items() if made}
    assert "The answer follows a shortcut" in shown["card"]["text/markdown"]
    assert "simulated-wide-gap" in shown["chart"]["text/html"]
    assert "admitted" in shown["rows"]["text/plain"]
    assert "57/60" in shown["own"]["text/markdown"]
    assert "uses_trace" in shown["own"]["text/markdown"].replace("\\", "")
