"""What can be checked of the deployment files with no container engine and no systemd."""

import json
import os
import re
import shlex
import subprocess
import sys
import tomllib

import pytest

from tests.harness.deploy import DEPLOY, compose, instruction
from tests.harness.paths import ROOT
from tests.harness.programs import program


def caddy_servers(environment, folder):
    env = {"PATH": os.environ["PATH"], "HOME": str(folder), **environment}
    output = subprocess.check_output(
        [program("caddy"), "adapt", "--config", DEPLOY / "Caddyfile"], env=env
    )
    assert json.loads(output)["admin"] == {"disabled": True}
    return list(json.loads(output)["apps"]["http"]["servers"].values())


@pytest.mark.parametrize("dot_env", [None, "DOMAIN=\n"])
def test_with_no_domain_caddy_serves_plain_http(tmp_path, dot_env):
    services = compose(tmp_path, dot_env)
    (site,) = caddy_servers(services["caddy"]["environment"], tmp_path)
    assert site["listen"] == [":80"]
    assert site["routes"][0]["handle"][0]["upstreams"] == [{"dial": "tablee:4930"}]
    assert services["tablee"]["environment"]["TABLEE_PORT"] == "4930"


def test_with_a_domain_caddy_serves_https_for_it(tmp_path):
    services = compose(tmp_path, "DOMAIN=cards.example.org\n")
    (site,) = caddy_servers(services["caddy"]["environment"], tmp_path)
    assert site["listen"] == [":443"]
    assert site["routes"][0]["match"] == [{"host": ["cards.example.org"]}]
    published = {(port["published"], port["protocol"]) for port in services["caddy"]["ports"]}
    assert published == {("80", "tcp"), ("443", "tcp"), ("443", "udp")}


def test_only_caddy_can_be_reached_and_the_data_is_in_a_volume(tmp_path):
    services = compose(tmp_path)
    assert [name for name, service in services.items() if "ports" in service] == ["caddy"]
    (volume,) = services["tablee"]["volumes"]
    assert volume["type"] == "volume"
    assert f"TABLEE_DATA={volume['target']}" in instruction("ENV").split()
    assert (ROOT / services["tablee"]["build"]["dockerfile"]).is_file()
    assert int(instruction("USER")) != 0


def test_the_image_is_given_every_package_and_no_secret():
    lines = (ROOT / ".dockerignore").read_text().splitlines()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    given = {line[1:] for line in lines if line.startswith("!")}
    assert "*" in lines
    assert given == {"pyproject.toml", project["project"]["readme"], *packages}


def test_the_health_check_follows_a_server_that_has_the_containers_variables(tmp_path, serve):
    environment = compose(tmp_path, "TABLEE_CONTACT=me@example.org\n")["tablee"]["environment"]
    image = dict(pair.split("=") for pair in instruction("ENV").split() if "TABLEE" in pair)
    server = serve(env=image | environment)
    about = server.get_json("about")
    assert (about["public"], about["contact"]) == (True, "me@example.org")
    assert server.get_json("healthz")["backups"] == "ok"

    _, *arguments = json.loads(instruction("HEALTHCHECK").partition(" CMD ")[2])
    check = {"args": [sys.executable, *arguments], "env": {"TABLEE_PORT": str(server.port)}}
    assert subprocess.run(**check, capture_output=True).returncode == 0
    server.stop()
    assert subprocess.run(**check, capture_output=True).returncode == 1


def test_the_units_command_starts_a_public_server_from_the_sample_settings(serve):
    unit = (DEPLOY / "tablee.service").read_text("utf-8")
    _, verb, *flags = shlex.split(re.search(r"^ExecStart=(.*)", unit, re.MULTILINE)[1])
    server = serve(*(flag.replace("${CREDENTIALS_DIRECTORY}", str(DEPLOY)) for flag in flags))
    assert verb == "serve"
    assert server.get_json("about")["public"]
    assert server.get_json("healthz")["backups"] == "ok"
