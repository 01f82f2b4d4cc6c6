"""Variables as platforms, Kubernetes, `docker run --env-file` and cmd really set them."""

import os
from pathlib import Path

import pytest

from tablee_server.config.loader import read_settings
from tablee_server.runtime.errors import CannotStart

PLATFORM = {"PORT": "8080", "DATABASE_URL": "postgres://db/x", "REDIS_URL": "redis://bus"}


@pytest.fixture
def read(monkeypatch, tmp_path):
    """Gives the settings of these variables alone, and the warnings."""
    monkeypatch.chdir(tmp_path)

    def of(variables, file=None, **flags):
        warnings = []
        with monkeypatch.context() as patch:
            patch.setattr(os, "environ", variables)
            return read_settings(flags, file, warnings.append), "\n".join(warnings)

    return of


def where(settings):
    urls = settings.database, settings.bus
    return settings.port, *(url and url.get_secret_value() for url in urls)


def test_a_platforms_variables_move_nothing_until_they_are_asked_for(read):
    settings, warnings = read(PLATFORM)
    assert (where(settings), settings.seconds_to_wait, warnings) == ((4930, None, None), 0, "")
    settings, warnings = read(PLATFORM, public=True)
    assert where(settings) == (4930, None, None) and "only with TABLEE_HOSTED" in warnings
    settings, _ = read(PLATFORM | {"TABLEE_HOSTED": "true"})
    assert where(settings) == (8080, "postgres://db/x", "redis://bus")
    assert settings.seconds_to_wait == 900


def test_a_platforms_variables_come_below_every_setting_of_our_own(read, tmp_path):
    (file := tmp_path / "tablee.toml").write_text("hosted = true\nport = 1\nwait_seconds = 0")
    settings, _ = read(PLATFORM | {"TABLEE_BUS": "redis://mine"}, file)
    assert where(settings) == (1, "postgres://db/x", "redis://mine")
    assert settings.seconds_to_wait == 0
    assert where(read(PLATFORM, file, hosted=False)[0]) == (1, None, None)


def test_a_platforms_wrong_variable_is_named(read):
    with pytest.raises(CannotStart, match="port from PORT is wrong"):
        read({"PORT": "http"}, hosted=True)
    with pytest.raises(CannotStart, match="bus from REDIS_URL needs database"):
        read({"REDIS_URL": "redis://bus"}, hosted=True)


@pytest.mark.parametrize("service", ["TABLEE", "TABLEE_METRICS", "TABLEE_POSTGRES_RW"])
def test_what_kubernetes_sets_for_a_service_is_passed_over(read, service):
    links = {
        "SERVICE_HOST": "10.96.0.7",
        "SERVICE_PORT": "80",
        "SERVICE_PORT_HTTP": "80",
        "PORT": "tcp://10.96.0.7:80",
        "PORT_80_TCP": "tcp://10.96.0.7:80",
        "PORT_80_TCP_PROTO": "tcp",
        "PORT_80_TCP_PORT": "80",
        "PORT_80_TCP_ADDR": "10.96.0.7",
    }
    variables = {f"{service}_{name}": value for name, value in links.items()}
    settings, warnings = read(variables)
    assert settings == read({})[0] and all(name in warnings for name in variables)
    assert read(variables | {"PORT": "8080"}, hosted=True)[0].port == 8080
    assert read(variables | {"TABLEE_PORT": "81"})[0].port == 81


@pytest.mark.parametrize("form", ['"{}"', "'{}'", "“{}”", "{} ", "{}\r", '"{}"  # "agreed"'])
def test_a_value_that_can_mean_only_one_thing_is_read_as_it_was_meant(read, tmp_path, form):
    (tmp_path / "tablee.toml").write_text("max_rooms = 5")
    plain = {
        "TABLEE_PORT": "81",
        "TABLEE_HOST": "127.0.0.1",
        "TABLEE_HOSTED": "true",
        "TABLEE_LOG_LEVEL": "debug",
        "TABLEE_PROXIES": "10.0.0.1, 10.0.0.2",
        "TABLEE_BASE_PATH": "/cards",
        "TABLEE_TLS_CERT": "my cert.pem",
        "TABLEE_CONFIG": "tablee.toml",
        "TABLEE_BUS": "redis://bus",
        "TABLEE_METRICS_PORT": "",
        "DATABASE_URL": "postgres://db/x",
    }
    typed = {name: form.format(value) for name, value in plain.items()}
    assert read(typed) == (read(plain)[0], "")
    assert read({"TABLEE_TLS_KEY": '"a #b.pem" # ours', **plain})[0].tls_key.name == "a #b.pem"


@pytest.mark.parametrize("name", ["password", "admin_secret", "contact"])
@pytest.mark.parametrize("form", ['"{}"', "'{}'", "{} # Ben's", "${{{}}}"])
def test_a_secret_or_a_text_is_warned_of_and_never_altered(read, name, form):
    value = form.format("hunter2_hunter2_hunter2")
    settings, warnings = read({f"TABLEE_{name.upper()}": value})
    kept = getattr(settings, name)
    assert (kept if name == "contact" else kept.get_secret_value()) == value
    assert f"TABLEE_{name.upper()} has" in warnings and "hunter2" not in warnings


@pytest.mark.parametrize(
    "typed",
    [
        *('"/srv/tablee"', "'data'", 'data"', "data ", "data # ours", "data # l'été"),
        *("$HOME/x", "x-$USER", "$(pwd)/x", "%APPDATA%/x", "%CD%"),
    ],
)
def test_a_folder_that_nobody_meant_is_refused_unless_it_holds_the_data(read, typed):
    with pytest.raises(CannotStart, match=r"TABLEE_DATA has .* so it names the folder"):
        read({"TABLEE_DATA": typed})
    with pytest.raises(CannotStart, match="data on the command line has"):
        read({}, data=Path(typed))
    with pytest.raises(CannotStart, match="TABLEE_BACKUP_FOLDER has"):
        read({"TABLEE_BACKUP_FOLDER": typed}, backup_hours=1)
    assert "TABLEE_DATA has" in read({"TABLEE_DATA": typed}, database="postgres://db/x")[1]
    assert read({"TABLEE_DATA": typed}, data="sound")[1] == ""

    Path(typed).mkdir(parents=True)
    Path(typed, "tablee.db").touch()
    settings, warnings = read({"TABLEE_DATA": typed})
    assert settings.data == Path(typed) and "That is where your data is" in warnings


@pytest.mark.parametrize("folder", ["/srv/l'été à 100%", "/srv/Club #2", r"\\nas\club$\tablee"])
def test_an_unusual_folder_is_taken_as_it_is(read, folder):
    settings, warnings = read({"TABLEE_DATA": folder})
    assert (settings.data, warnings) == (Path(folder), "")


@pytest.mark.parametrize("name", ["\ufeffTABLEE_DATA", "TABLÉE_DATA", "export TABLEE_DATA"])
def test_a_name_that_is_nearly_ours_is_warned_of(read, name):
    assert "Name it exactly TABLEE_DATA" in read({name: "/srv/tablee"})[1]
