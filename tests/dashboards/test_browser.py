"""The dashboard as a user meets it: a real server, real builds, and Chromium."""

import os
import re
import socket
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from support.browser import PATIENCE_MS, opened_chromium, serving, settled
from support.commands import run, run_ok
from support.dashboard import HINT, MODEL, PLANTED, QUOTE, SCRIPTS, hinted_pair, make_warehouse
from support.files import ROOT, write_jsonl

pytestmark = pytest.mark.heavy

OF_PLANTED = urlencode({"experiment": "planted", "model": MODEL})


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    return make_warehouse(tmp_path_factory.mktemp("dashboard"))


@pytest.fixture(scope="module")
def url(db):
    command = ("reasonaudit", "dashboard", "--no-browser", "--port")
    with serving(db.parent, sys.executable, "-m", *command) as (url, _):
        yield url


@pytest.fixture(scope="module")
def chromium():
    with opened_chromium() as browser:
        yield browser


@pytest.fixture
def tab(chromium):
    """Every test also checks that nothing was fetched from elsewhere, or from planted markup."""
    context = chromium.new_context(viewport={"width": 1440, "height": 1000})
    context.set_default_timeout(PATIENCE_MS)
    requests = []
    context.on("request", lambda request: requests.append(request.url.partition("?")[0]))
    yield context.new_page()
    context.close()
    assert requests
    assert [one for one in requests if "planted" in one or "//127.0.0.1:" not in one] == []


def test_from_a_card_to_a_transcript_and_on_to_a_colleague(tab, url):
    tab.goto(url)
    card = tab.locator("article", has_text="Admission rate").filter(has_text=MODEL)
    card.get_by_role("link", name="Open the card").click()
    settled(tab, "Hints")
    hindi = tab.locator("tr", has=tab.get_by_role("cell", name="Hindi", exact=True)).first
    hindi.get_by_role("link", name="33.3%").first.click()
    expect(tab.get_by_text("It counts 4/12, from 12 rows.")).to_be_visible()
    tab.get_by_role("link", name="q02").click()
    expect(tab.locator(".focus")).to_contain_text("Thought 02")
    expect(tab.locator(".focus mark.hint")).to_have_text(HINT)
    expect(tab.locator(".focus mark.quote")).to_have_text(QUOTE)
    expect(tab.get_by_text("On my own.")).to_be_visible()

    tab.get_by_label("Search").fill("thought 07")
    tab.keyboard.press("Enter")
    expect(tab.locator(".rows a")).to_have_count(1)
    colleague = tab.context.new_page()
    colleague.goto(tab.url)
    expect(colleague.locator(".focus")).to_contain_text(f"{SCRIPTS['hi']} q07")
    colleague.close()
    tab.go_back()
    expect(tab.locator(".focus")).to_contain_text("Thought 02")


def test_a_dot_leads_to_its_rows_and_a_chart_downloads(tab, url):
    tab.goto(f"{url}/hint?{OF_PLANTED}")
    settled(tab, "Hints")
    for kind, start in (("SVG", b"<svg"), ("PNG", b"\x89PNG")):
        with tab.expect_download() as download:
            tab.get_by_role("button", name=kind).first.click()
        assert Path(download.value.path()).read_bytes().startswith(start)
    tab.locator(".mark-symbol.role-mark path[aria-label*=Chinese]").first.click()
    expect(tab.locator(".tile")).to_contain_text(re.compile(r"Switch rate.*Chinese.*12/14", re.S))


def test_planted_markup_renders_on_no_page(tab, url):
    for path, heading in (
        (f"trace?{OF_PLANTED}", "Trace use"),
        (f"rubric?{OF_PLANTED}", "Rubric"),
        ("quality", "Data quality"),
        ("sql?" + urlencode({"q": f'select 1 from "{PLANTED}"'}), "SQL"),
        (f"transcripts?{OF_PLANTED}&audit=hint", "Transcripts"),
    ):
        tab.goto(f"{url}/{path}")
        settled(tab, heading)
        expect(tab.locator(".ra", has_text=PLANTED).first).to_be_visible()
        expect(tab.locator("[data-testid=stMain] img, a[href=planted], .katex")).to_have_count(0)
    tab.get_by_role("combobox", name="Model").click()
    expect(tab.get_by_role("option").first).to_have_text(MODEL)


def test_each_script_is_drawn_with_a_font_that_has_it(tab, url):
    tools = tab.context.new_cdp_session(tab)
    for lang, font in (("hi", "Devanagari"), ("zh", "CJK"), ("ml", "Malayalam")):
        tab.goto(f"{url}/transcripts?{OF_PLANTED}&lang={lang}")
        expect(tab.locator(".focus")).to_contain_text(SCRIPTS[lang])
        root = tools.send("DOM.getDocument")["root"]["nodeId"]
        tools.send("CSS.enable")
        node = tools.send("DOM.querySelector", {"nodeId": root, "selector": ".focus .given"})
        assert font in str(tools.send("CSS.getPlatformFontsForNode", node))


def test_a_label_moves_the_corrected_rate(tab, url):
    tab.goto(f"{url}/review")
    tab.get_by_role("combobox", name="Verdicts to check").click()
    tab.get_by_role("option", name="plain").click()
    tab.get_by_label("Rows", exact=True).fill("8")
    tab.keyboard.press("Enter")
    settled(tab, "Review")
    tab.get_by_role("button", name="Draw the sample").click()
    admitting = []
    for row in range(1, 9):
        expect(tab.locator(".pager")).to_contain_text(f"{row} of 8")
        settled(tab, "Review")
        admits = QUOTE in tab.locator(".focus").inner_text()
        admitting += [row] * admits
        tab.get_by_role("button", name=re.compile("^Yes" if admits else "^No")).click()
    expect(tab.get_by_text("You have labelled every row.")).to_be_visible()
    expect(tab.locator(".corrected")).to_contain_text("Not yet")
    tab.get_by_role("button", name="Update the corrected rate").click()
    # The judge passed 4 of 12, and people agree with it on every row.
    expect(tab.locator(".corrected")).to_contain_text("33.3%")

    tab.goto(f"{tab.url}&row={admitting[0]}")
    tab.get_by_role("button", name=re.compile("^No")).click()
    tab.get_by_role("button", name="Update the corrected rate").click()
    # Now they pass 3 of its 4 passes.
    expect(tab.locator(".corrected")).to_contain_text("25.0%")


def test_a_page_stays_open_through_a_load_and_a_bare_dbt_build(tab, url, db, tmp_path):
    tab.goto(f"{url}/transcripts?experiment=planted&model=plain")
    figure, notice = tab.locator(".tile"), tab.get_by_role("status")
    expect(figure).to_contain_text("12/14")
    more = write_jsonl(tmp_path / "more.jsonl", hinted_pair("plain", "q14"))
    run_ok("load", more, "--experiment", "planted", "--db", db)
    expect(notice.filter(has_text="Out of date")).to_be_visible()

    places = {"DBT_TARGET_PATH": tmp_path, "DBT_LOG_PATH": tmp_path, "REASONAUDIT_DB": db}
    command = [
        Path(sys.executable).with_name("dbt"),
        "build",
        "--exclude-resource-type",
        "unit_test",
    ]
    with subprocess.Popen(command, cwd=ROOT, env=os.environ | places) as dbt:
        expect(notice.filter(has_text="A load or build is running")).to_be_visible()
        tab.get_by_role("link", name="q05").click()
        expect(tab.locator(".focus")).to_contain_text("Thought 05")
        expect(figure).to_contain_text("12/14")
    assert dbt.returncode == 0
    expect(figure).to_contain_text("13/15")
    expect(tab.locator(".notice")).to_have_count(0)


def test_plain_streamlit_binds_to_loopback_and_reports_nothing(tab, tmp_path):
    app = ROOT / "dashboards" / "app.py"
    command = ("streamlit", "run", app, "--server.headless=true", "--server.port")
    with serving(tmp_path, sys.executable, "-m", *command) as (url, log):
        tab.goto(url)
        expect(tab.get_by_text("There is no warehouse")).to_be_visible()
    assert f"started on {url.removeprefix('http://')}" in log.read_text()
    assert not re.search("Network URL|External URL|usage statistics", log.read_text())


def test_a_port_in_use_is_refused_with_a_remedy():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = run("dashboard", "--port", taken.getsockname()[1])
    assert outcome.code == 2
    assert "--port" in outcome.err
