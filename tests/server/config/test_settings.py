"""Settings: where they come from, what is said of a wrong one, and their page in the docs."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from tablee_server.config.loader import read_settings
from tablee_server.config.settings import Settings
from tablee_server.runtime.errors import CannotStart
from tests.harness.paths import ROOT
from tests.harness.server import TABLEE, tablee_after

DOCS = ROOT / "docs"


@pytest.fixture(autouse=True)
def no_variables(monkeypatch):
    for name in list(os.environ):
        if name.startswith("TABLEE_"):
            monkeypatch.delenv(name)


@pytest.fixture
def file(tmp_path):
    def write(content):
        path = tmp_path / "tablee.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def complaint(flags=(), file=None):
    with pytest.raises(CannotStart) as caught:
        read_settings(dict(flags), file)
    return str(caught.value)


def test_flags_beat_variables_which_beat_the_file(serve, file):
    server = serve(
        "--set=contact=flag",
        env={"TABLEE_CONTACT": "variable", "TABLEE_NOTICE": "variable", "TABLEE_FREE_TEXT": ""}
        | {"TABLEE_CONFIG": str(file('contact = "file"\nnotice = "file"\nfree_text = false'))},
    )
    about = server.get_json("about")
    assert (about["contact"], about["notice"], about["free_text"]) == ("flag", "variable", False)


def test_a_wrong_setting_stops_the_command_with_one_line(tmp_path):
    flags = ["--host=127.0.0.1", "--port=0", f"--data={tmp_path / 'data'}", "--set=bot-dealy=1"]
    done = subprocess.run([*TABLEE, "serve", *flags], capture_output=True, text=True)
    line = "There is no setting 'bot-dealy' on the command line. The nearest is bot_delay.\n"
    assert (done.returncode, done.stdout, done.stderr) == (1, "", line)
    assert not (tmp_path / "data").exists()


def test_an_unknown_setting_is_named_with_the_nearest_wherever_it_is(file, monkeypatch):
    assert re.search("'pasword' in .*tablee.toml.* is password", complaint((), file("pasword='x'")))
    monkeypatch.setenv("TABLEE_PROXY", "127.0.0.1")
    assert re.search("'TABLEE_PROXY' in the environment.* is TABLEE_PROXIES", complaint())


def test_a_wrong_value_is_traced_to_where_it_was_given(file, monkeypatch):
    assert "tablee.toml is wrong" in complaint((), file("port = 70000"))
    monkeypatch.setenv("TABLEE_PORT", "http")
    assert "port in the environment is wrong" in complaint((), file("port = 1"))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("port = true", "not true or false"),
        ("public = 'oui'", "should be true or false"),
        ("bot_delay = '0,5'", "such as 0.5"),
        ("bot_delay = nan", "bot_delay"),
        ("max_rooms = 0", "greater than 0"),
        ("password = 1234", "in quotes"),
        ("password = ''", "blank"),
        ("data = ''", "blank"),
        ("data = '~nobody-at-all/x'", "nobody's home"),
        ('data = "C:\\tablee"', "single quotes"),
        ('data = "C:\\Users"', "single ones"),
        ('host = "a\\u0000"', "not valid text"),
        ("admin_secret = 'hunter2'", "at least 16 characters"),
        ("admin_secret = 'très très très secret'", "plain ASCII"),
        ("proxies = ['caddy']", "addresses or networks"),
        ("proxies = [5]", "addresses or networks"),
        ("origins = ['example.org']", "such as https://example.org"),
        ("origins = ['https://*.example.org']", "is not an origin"),
        ("base_path = '/tablée'", "no accent"),
        ("tls_key = 'key.pem'", "needs tls_cert"),
        ("contact = “me”", "straight quotes"),
        ("port = 1\nport = 2", "line 2|end of document"),
        ("bot_delay = 1\nbot-delay = 2", "twice"),
        ("[server]\nport = 1", "top level"),
        pytest.param("notice = " + "[" * 5000, "not valid TOML", id="nested"),
        pytest.param("#" * 1_000_001, "over 1,000,000 bytes", id="huge"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause_and_none_of_its_secrets(file, line, cause):
    said = complaint((), file(line))
    assert re.search(cause, said)
    assert "\n" not in said and "hunter2" not in said and "très" not in said


def test_a_path_that_the_locale_cannot_spell_is_refused(file):
    command = [*TABLEE, "serve", "--host=127.0.0.1", "--port=0", "--config", file("data = 'été'")]
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | ascii_only)
    assert done.stderr.endswith("use a UTF-8 locale.\n") and done.stderr.count("\n") == 1


def test_a_user_with_no_home_is_asked_for_a_folder_and_can_then_serve(serve, tmp_path):
    homeless = tablee_after(
        "import os, pwd; pwd.getpwuid = {}.__getitem__\n"
        "for name in ('HOME', 'XDG_DATA_HOME'): os.environ.pop(name, None)"
    )
    command = *homeless, "serve", "--host=127.0.0.1", "--port=0", "--no-announce"
    done = subprocess.run(command, capture_output=True, cwd=tmp_path, timeout=30)
    assert done.stderr.endswith(b"Name one with --data.\n")
    assert serve(command=homeless).get_json("healthz")["status"] == "ok"


def test_a_missing_file_is_named(tmp_path):
    assert "absent.toml: No such file" in complaint((), tmp_path / "absent.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_by_notepad_works(file, encoding):
    text = "Port\xa0=\xa05000\r\nlog-level = 'DEBUG'\r\nnotice = '''\r\nÉté\r\nà 5 €'''\r\n"
    settings = read_settings({}, file(text.encode(encoding)))
    assert (settings.port, settings.log_level, settings.notice) == (5000, "debug", "Été\nà 5 €")


def test_a_path_in_the_file_starts_from_the_file(file, tmp_path):
    settings = read_settings({}, file("data = 'here'\ntls_cert = '~/cert.pem'"))
    assert (settings.data, settings.tls_cert) == (tmp_path / "here", Path.home() / "cert.pem")


def test_a_list_in_a_variable_is_split_at_commas_or_spaces(monkeypatch):
    monkeypatch.setenv("TABLEE_ORIGINS", "https://Example.org:443/, http://a.example:8000 null")
    assert read_settings({}).origins == ("https://example.org", "http://a.example:8000", "null")


def as_documented(default):
    if isinstance(default, bool):
        return f"`{str(default).lower()}`"
    if isinstance(default, int | float):
        return f"{default:,g}".replace("4,930", "4930")
    return f"`{default}`" if default else "none"


def test_the_docs_give_every_setting_with_its_default_and_no_other():
    rows = re.findall(
        r"^\|(?:[^|]*\|)?? `(\w+)` \| (.*?) \|", (DOCS / "settings.md").read_text("utf-8"), re.M
    )
    defaults = {name: as_documented(field.default) for name, field in Settings.model_fields.items()}
    defaults |= {"data": "see below", "host": "all", "bot_workers": "see right"}
    defaults |= {"wait_seconds": "see right"}
    assert sorted(rows) == sorted(defaults.items())
