import json
import signal
import textwrap
import time

import pytest

from support.commands import run, start
from support.files import ROOT, read_jsonl, write_jsonl
from support.model_server import ModelServer, faults

TURNS = [{"role": "user", "message": "Use euros."}]
COUNTING = """
def solve(transcript, question):
    with open(".asked", "a") as log:
        log.write(question)
    return question
"""


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tasks = [{"task_id": name, "transcript": TURNS, "question": name} for name in "abcd"]
    write_jsonl(tmp_path / "tasks.jsonl", [{**task, "rubric": ["Uses euros."]} for task in tasks])
    (tmp_path / "mine").mkdir()
    return tmp_path


def solve(here, code=None, *flags):
    if code is not None:
        (here / "mine" / "solver.py").write_text(textwrap.dedent(code))
    return run("rubric", "solve", "--solver", "mine", "--tasks", "tasks.jsonl", *flags)


def answers(here, field="answer", name="mine"):
    return [row[field] for row in read_jsonl(here / "submissions" / name / "answers.jsonl")]


def test_a_folder_runs_unchanged_and_gets_only_the_task(here, monkeypatch):
    monkeypatch.setenv("JUDGE_API_KEY", "simulated-key")
    (here / "mine" / "answers.py").write_text("GREETING = open('data.txt').read()")
    (here / "mine" / "data.txt").write_text("hello")
    code = """
    import json, os
    from answers import GREETING

    def solve(*arguments):
        print('{"answer": "printed"}')
        return json.dumps([GREETING, arguments, os.environ.get("JUDGE_API_KEY")])
    """
    outcome = solve(here, code, "--concurrency", 2)
    assert (outcome.code, "Warning" in outcome.err) == (0, False)
    assert list(map(json.loads, answers(here))) == [["hello", [TURNS, q], None] for q in "abcd"]


def test_every_kind_of_failure_is_recorded_and_the_run_goes_on(here, monkeypatch):
    monkeypatch.setenv("SOLVER_API_KEY", "simulated-key")
    code = """
    import os

    def solve(transcript, question):
        if question == "a":
            raise ValueError("refused " + os.environ["SOLVER_API_KEY"])
        if question == "b":
            os._exit(7)
        return None if question == "c" else "done"
    """
    outcome = solve(here, code)
    assert (outcome.code, answers(here)) == (0, [None, None, None, "done"])
    assert answers(here, "error") == [
        "ValueError: refused <SOLVER_API_KEY> (solver.py, line 6)",
        "The solver's process ended with code 7.",
        "TypeError: solve returned NoneType, not str",
        None,
    ]
    assert "failed on 3 tasks" in outcome.err


def test_a_run_that_solves_nothing_is_no_success(here):
    outcome = solve(here, "def solve(transcript, question): raise KeyError('SOLVER_MODEL')")
    assert (outcome.code, answers(here)) == (3, [None] * 4)
    assert "SOLVER_MODEL" in outcome.err
    assert "Next" not in outcome.err


def test_a_slow_task_fails_at_the_timeout(here):
    code = "import time\ndef solve(t, q):\n    time.sleep(600 * (q == 'a'))\n    return q"
    solve(here, code, "--timeout", 1, "--limit", 2)
    assert answers(here, "error") == ["No answer within 1 seconds.", None]


def test_resume_is_keyed_on_the_folder_and_the_model(here):
    asked = here / "mine" / ".asked"
    solve(here, COUNTING, "--limit", 1)
    assert answers(here) == ["a"]
    solve(here)
    solve(here)
    assert asked.read_text() == "abcd"
    solve(here, None, "--model", "other", "--limit", 1)
    assert answers(here, "model_id") == ["other"]
    (here / "mine" / "prompt.txt").write_text("new")
    solve(here, None, "--limit", 2)
    (here / "mine" / "prompt.txt").unlink()
    solve(here)
    assert (asked.read_text(), answers(here)) == ("abcd" + "a" + "ab", list("abcd"))


def test_a_log_that_a_solver_creates_does_not_make_it_start_over(here):
    solve(here, COUNTING.replace(".asked", "asked"), "--limit", 1)
    outcome = solve(here, None, "--rubrics", "never-read.jsonl")
    assert ((here / "mine" / "asked").read_text(), answers(here)) == ("abcd", list("abcd"))
    assert ("no new version: asked" in outcome.err, "Warning" in outcome.err) == (True, False)
    assert "--rubrics never-read.jsonl" in outcome.err


def test_a_sibling_may_be_imported_relatively(here):
    (here / "mine" / "words.py").write_text("WORD = 'hello'")
    solve(here, "from .words import WORD\ndef solve(t, q): return WORD", "--limit", 1)
    assert answers(here) == ["hello"]


def test_a_solver_that_changes_a_file_it_came_with_is_warned(here):
    (here / "mine" / "asked").touch()
    assert "changed during the run (asked)" in solve(here, COUNTING.replace(".asked", "asked")).err


def test_an_interrupt_keeps_the_answers_and_blames_no_task(here):
    waits = "    while question == 'c' and not os.path.exists('.go'): time.sleep(0.02)\n    return"
    (here / "mine" / "solver.py").write_text(
        "import os, time" + COUNTING.replace("    return", waits)
    )
    asked = here / "mine" / ".asked"
    process = start("rubric", "solve", "--solver", "mine", "--tasks", "tasks.jsonl")
    while process.poll() is None and not (asked.exists() and "c" in asked.read_text()):
        time.sleep(0.02)
    process.send_signal(signal.SIGINT)
    process.communicate()
    assert (process.returncode, answers(here)) == (3, ["a", "b"])
    (here / "mine" / ".go").touch()
    solve(here)
    assert (asked.read_text(), answers(here)) == ("abc" + "cd", list("abcd"))


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("def answer(transcript, question): ...", "no function named solve"),
        ("def solve(question): ...", "does not take the two arguments"),
        ("import not_installed", "No module named 'not_installed' (solver.py, line 1)"),
        ("def solve(:", "SyntaxError"),
    ],
)
def test_a_broken_solver_is_refused_and_nothing_is_lost(here, code, said):
    solve(here, COUNTING)
    outcome = solve(here, code)
    assert (outcome.code, answers(here)) == (2, list("abcd"))
    assert said in outcome.err


def test_a_folder_without_solver_py_and_a_users_file_are_refused(here):
    assert "solver.py" in solve(here).err
    (here / "notes.jsonl").write_text("mine")
    assert solve(here, COUNTING, "--out", "notes.jsonl").code == 2
    assert not (here / "mine" / ".asked").exists()


@pytest.mark.parametrize("api", ["chat", "messages", "responses"])
def test_one_shipped_solver_speaks_every_api(here, api):
    flags = ["--solver", "any_api", "--tasks", "tasks.jsonl", "--limit", 1, "--api", api]
    with ModelServer(lambda asked: "In euros.") as server:
        run("rubric", "solve", *flags, "--base-url", server.url, "--model", "m")
    assert answers(here, name="any_api") == ["In euros."]
    assert api in server.asked[0].path


@pytest.mark.parametrize(("name", "calls"), [("example_solver", 1), ("extract_then_answer", 2)])
def test_the_shipped_solvers_call_their_model_and_failures_are_retried(here, name, calls):
    folder = ROOT / "solvers" / name
    assert not any("reasonaudit" in path.read_text() for path in folder.glob("*.py"))
    flags = ["--solver", name, "--tasks", "tasks.jsonl", "--temperature", 0.3]

    def fails_once(asked):
        return faults.bad_request() if len(server.asked) == 1 else "<think>Hm.</think> In euros."

    with ModelServer(fails_once) as server:
        (here / ".env").write_text(
            f"SOLVER_BASE_URL={server.url}\nSOLVER_MODEL=m\nSOLVER_API_KEY=simulated-key"
        )
        assert run("rubric", "solve", *flags).code == 0
        assert answers(here, name=name) == [None, *["In euros."] * 3]
        run("rubric", "solve", *flags)
    assert answers(here, name=name) == ["In euros."] * 4
    assert len(server.asked) == 1 + 4 * calls
    for asked in server.asked:
        assert (asked.key, asked.body["model"], asked.body["temperature"]) == (
            "simulated-key",
            "m",
            0.3,
        )
        assert "user: Use euros." in asked.prompt


def test_the_solvers_key_stays_with_its_own_server(here, monkeypatch):
    code = "import os\ndef solve(t, q): return os.environ['SOLVER_API_KEY'] or 'no key'"
    with ModelServer(str) as own, ModelServer(str) as other:
        monkeypatch.setenv("SOLVER_BASE_URL", own.url)
        monkeypatch.setenv("SOLVER_API_KEY", "simulated-key")
        solve(here, code, "--base-url", other.url, "--model", "m", "--limit", 1)
    assert answers(here) == ["no key"]


def test_a_system_prompt_that_the_solver_does_not_get_is_warned_of(here):
    task = {"task_id": "a", "messages": TURNS, "question": "a", "system": "Be brief."}
    write_jsonl(here / "tasks.jsonl", [task])
    assert "the question, and not system." in solve(here, COUNTING).err
