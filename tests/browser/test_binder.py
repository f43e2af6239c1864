"""A published repository, started as Binder starts it. Docker is not used."""

import contextlib
import os
import re
import sys
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from cardwidgets.cli import main
from cardwidgets.publishing.addresses import INDEX_PATH
from tests.support.browser import assert_accessible, wait_ready
from tests.support.installs import UV, commit_all, copy_of_checkout, new_environment, private_jupyter, run
from tests.support.journeys import flip, follow_tile, saved_game, take_steps
from tests.support.server import running, wait_until, write_notebook

TOKEN = "test"
SIMULATE = """
from cardengine.simulation.fast.compiled import routine_for
hits = [sum(routine_for(game).stats.cache_hits.values()) for game in ("war", "arneson")]
print("Kernels compiled beforehand:", sum(hits))
"""


def published(folder, *flags):
    address = "https://github.com/example/lessons"
    assert main(["publish", str(folder), "--repository", address, *map(str, flags)]) == 0
    return folder


def teachers_notebook(folder):
    (folder / "wars.csv").write_bytes(b"name,wars\nAna,3\nBo,5\n")
    (folder / "reader.py").write_bytes(b"import pandas\nwars = pandas.read_csv('wars.csv')")
    (folder / "dot.svg").write_bytes(b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
    prose = "# Ours\nOur wars.\n\nA tie has the chance $\\frac{3}{51}$. ![A dot](dot.svg)"
    table = "from cardwidgets import WarTable\nWarTable(seed=7)"
    return write_notebook(folder / "ours.ipynb", prose, "from reader import wars\nwars", table)


def badge_paths(repository):
    readme = (repository / "README.md").read_text(encoding="utf-8")
    return [unquote(path) for path in re.findall(r"badge_logo\.svg\)\]\([^)]*\?urlpath=([^)]*)\)", readme)]


@contextlib.contextmanager
def started_as_on_binder(command, repository, env):
    """With the flags that BinderHub gives, but on loopback."""
    flags = ["--ip=127.0.0.1", "--port=0", "--no-browser", "--allow-root", "--ServerApp.base_url=/user/abc/"]
    flags += [f"--ServerApp.token={TOKEN}", "--ServerApp.trust_xheaders=True"]
    address = r"(http://127\.0\.0\.1:[1-9]\d+/user/abc/)"
    with running([*command, *flags], address, repository, env) as jupyter:
        try:
            yield jupyter
        finally:
            print(jupyter.log())


def kernels(page, jupyter):
    return page.request.get(f"{jupyter.url}api/kernels?token={TOKEN}").json()


def test_the_badge_leads_to_the_index_and_a_table_under_a_base_url(page, tmp_path):
    repository = published(tmp_path / "repository", "--lessons", "play-war", "learn-war")
    env = private_jupyter(tmp_path) | {"JUPYTER_CONFIG_PATH": str(repository / "binder")}
    with started_as_on_binder(
        [sys.executable, "-m", "jupyter_server", repository], repository, env
    ) as jupyter:
        index, lab = badge_paths(repository)
        assert "/login" in page.request.get(jupyter.url + index).url
        page.goto(f"{jupyter.url}{index}?token={TOKEN}")
        expect(page.locator(".site-tile")).to_have_count(2)
        expect(page.get_by_role("button", name="Settings")).to_be_visible()
        expect(page.get_by_role("link", name="JupyterLab")).to_have_attribute("href", f"/user/abc/{lab}")
        assert_accessible(page)
        page.get_by_role("link", name="For teachers").click()
        expect(page.locator(".site-entry")).to_have_count(2)
        for link in page.locator("a[href*='/teach/']").all():
            assert page.request.get(link.evaluate("(link) => link.href")).ok
        page.go_back()

        follow_tile(page, "play-war")
        assert "Change a cell" not in page.content()
        flip(page)
        assert saved_game(page).move_count == 1
        assert len(kernels(page, jupyter)) == 1
        page.get_by_role("link", name="All lessons").click()
        page.wait_for_url(jupyter.url + index)
        wait_until(lambda: not kernels(page, jupyter), "the lesson's kernel has ended")


def test_an_untouched_page_lets_its_kernel_be_culled_and_resumes_when_the_learner_is_back(
    page, problems, tmp_path
):
    problems.allow("404|WebSocket")
    repository = published(tmp_path / "repository", "--lessons", "play-war")
    assert "cull" not in (repository / "binder" / "jupyter_server_config.json").read_text(encoding="utf-8")
    env = private_jupyter(tmp_path) | {"JUPYTER_CONFIG_PATH": str(repository / "binder")}
    culling = {"cull_idle_timeout": 10, "cull_interval": 1, "cull_connected": True}
    flags = [f"--MappingKernelManager.{name}={value}" for name, value in culling.items()]
    command = [sys.executable, "-m", "jupyter_server", repository, *flags]
    with started_as_on_binder(command, repository, env) as jupyter:
        page.goto(f"{jupyter.url}voila/render/lessons/play-war.ipynb?token={TOKEN}")
        wait_ready(page)
        flip(page)
        page.evaluate("() => { const now = Date.now; Date.now = () => now() + 61_000; }")
        wait_until(lambda: not kernels(page, jupyter), "the kernel has been culled")
        expect(page.locator(".cw-widget")).to_have_attribute("data-state", "ready")

        with page.expect_event("load"):
            page.mouse.move(5, 5)
        wait_ready(page)
        flip(page)
        assert saved_game(page).move_count == 2


@pytest.mark.deployment
@pytest.mark.timeout(1800)
@pytest.mark.parametrize("which", ["published", "this repository"])
def test_binder_builds_and_launches(which, page, tmp_path):
    check = write_notebook(tmp_path / "check.ipynb", "# Check\nThe simulator.", SIMULATE)
    if which == "published":
        own = teachers_notebook(tmp_path)
        source = commit_all(
            published(tmp_path / "source", "--lessons", "learn-war", "--notebooks", check, own)
        )
    else:
        (tmp_path / "source" / "lessons").mkdir(parents=True)
        check.rename(tmp_path / "source" / "lessons" / check.name)
        source = copy_of_checkout(tmp_path / "source")
    repository = tmp_path / "home"
    run("git", "clone", "--quiet", source, repository, cwd=tmp_path)

    user = ("--user-id", "1000", "--user-name", "jovyan")
    dockerfile = run(sys.executable, "-m", "repo2docker", "--no-build", *user, repository, cwd=tmp_path)
    for step in ('-r "binder/requirements.txt"', "binder/postBuild", "binder/start", "python=3.11"):
        assert step in dockerfile

    programs = new_environment(tmp_path / "environment")
    env = private_jupyter(tmp_path) | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
    pip = (programs / "python", "-m", "pip")
    # uv is much quicker than pip, and must find that the pins agree with each other.
    run(*UV, "pip", "install", "--python", pip[0], "-r", "binder/requirements.txt", cwd=repository)
    run("bash", "binder/postBuild", cwd=repository, env=env)
    run(*pip, "check", cwd=repository, env=env)

    command = ["bash", "-c", 'cd "$0" && exec bash binder/start "$@"', repository, "jupyter", "lab"]
    with started_as_on_binder(command, repository, env) as jupyter:
        index, lab = badge_paths(repository) if which == "published" else (INDEX_PATH, "lab/tree/lessons")
        page.goto(f"{jupyter.url}{index}?token={TOKEN}")
        follow_tile(page, "learn-war")
        take_steps(page, "learn-war", 3)

        page.goto(f"{jupyter.url}voila/render/lessons/check.ipynb")
        expect(page.locator("[data-cell]")).to_contain_text("Kernels compiled beforehand: 2")

        if which == "published":
            page.goto(f"{jupyter.url}voila/render/lessons/ours.ipynb")
            wait_ready(page)
            assert flip(page)
            expect(page.locator("table.dataframe td")).to_have_text(["Ana", "3", "Bo", "5"])
            expect(page.locator(".site-maths :is(.MathJax, mjx-container, math)").first).to_be_visible()
            expect(page.get_by_role("img", name="A dot")).to_have_js_property("naturalWidth", 9)

        page.goto(jupyter.url + lab)
        expect(page.locator(".jp-DirListing-item", has_text="learn-war.ipynb")).to_be_visible()
        page.goto("about:blank")
