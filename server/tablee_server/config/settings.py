"""Every setting, with its default."""

import os
import re
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, available_timezones

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    IPvAnyNetwork,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    ValidationInfo,
    field_validator,
)

from tablee_server.runtime.errors import CannotStart

HOSTED_WAIT_SECONDS = 900
NO_HOME = Path("~")
"""The default folder of a user who has none, as under systemd or in a container."""
_WORDS = ("log_level", "log_format")
_MAY_BE_BLANK = ("base_path", "proxies", "origins", "contact", "notice")


def _as_list(value: Any) -> Any:
    if isinstance(value, str):
        return value.replace(",", " ").split()
    # A number would be read as an address.
    return list(map(str, value)) if isinstance(value, list) else value


def _origin(text: str) -> str:
    if text in ("*", "null"):
        return text
    url = urlsplit(text.lower())
    if not url.scheme or not url.hostname or url.path.strip("/") or "*" in text:
        raise ValueError(f"{text!r} is not an origin such as https://example.org")
    return f"{url.scheme}://{url.netloc}".removesuffix(":443" if url.scheme == "https" else ":80")


def _base_path(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_./~-]*", text):
        raise ValueError("it must be a plain path such as /cards, with no accent or space")
    return f"/{text.strip('/')}".rstrip("/")


def _time_zone(text: str) -> str:
    zones = {zone.lower(): zone for zone in available_timezones()}
    if (typed := text.strip().lower().replace(" ", "_")) in zones:
        return zones[typed]
    cities = [zone for zone in zones if zone.endswith(f"/{typed}")]
    nearest = sorted(cities) or get_close_matches(typed, zones, n=1, cutoff=0.8) or ["europe/paris"]
    raise ValueError(f"it must be the name of a time zone, such as {zones[nearest[0]]}")


def _location(path: Path) -> Path:
    try:
        os.fsencode(path)
        return path.expanduser()
    except UnicodeEncodeError:
        raise ValueError("this system's locale can't spell it; use a UTF-8 locale") from None
    except RuntimeError:
        raise ValueError(f"{path.parts[0]} is nobody's home folder") from None


def _users_folder() -> Path:
    try:
        folder = user_data_path("tablee", appauthor=False)
    except RuntimeError:
        return NO_HOME
    # Older versions of platformdirs leave the `~` in.
    return NO_HOME if folder.is_relative_to(NO_HOME) and not folder.exists() else folder


def _fit_for_a_header(secret: SecretStr) -> SecretStr:
    if not re.fullmatch(r"[!-~]([ -~]*[!-~])?", secret.get_secret_value()):
        raise ValueError("it must be plain ASCII, with no accent and no space at either end")
    return secret


Listed = BeforeValidator(_as_list)
Port = Annotated[int, Field(ge=0, le=65535)]
Location = Annotated[Path, AfterValidator(_location)]
AdminSecret = Annotated[
    SecretStr, Field(min_length=16, max_length=256), AfterValidator(_fit_for_a_header)
]
Days = Annotated[float, Field(gt=0, le=36500)]


class Settings(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        use_attribute_docstrings=True,
    )

    host: str | None = None
    """The address to listen on; by default, all."""
    port: Port = 4930
    """0 takes any free port."""
    data: Location = _users_folder()
    """The folder of the embedded database."""
    public: bool = False
    """Serve strangers rather than a LAN."""
    announce: bool = True
    """Announce the server by mDNS, unless it is public."""
    bot_delay: float = Field(default=1.2, ge=0, le=60)
    """The seconds that a bot waits, so that it can be watched."""
    bot_workers: int | None = Field(default=None, ge=1, le=60)
    """Processes for hard bots and reviews; by default, one less than the cores, from 1 to 4."""
    time_zone: Annotated[str, AfterValidator(_time_zone)] | None = None
    """The deal of the day's, such as `Europe/Paris`; by default, the machine's."""
    compression: bool = False
    """Compress messages for the clients that offer it: fewer bytes, for more CPU."""
    database: SecretStr | None = None
    """A PostgreSQL URL, in place of the embedded database."""
    bus: SecretStr | None = None
    """A Valkey or Redis URL, which makes this server a node of a cluster."""
    lease_seconds: float = Field(default=5, ge=1, le=600)
    """How long a node may be silent before the others take its rooms."""
    hosted: bool = False
    """Read a platform's `PORT`, `DATABASE_URL` and `REDIS_URL`, and wait for the old instance."""
    wait_seconds: float | None = Field(default=None, ge=0, le=604_800)
    """How long to wait for another server to leave the database; by default, only if hosted."""

    tls_cert: Location | None = None
    """A PEM certificate chain, to serve https directly."""
    tls_key: Location | None = None
    """Its private key, unless it is in the same file."""
    base_path: Annotated[str, AfterValidator(_base_path)] = ""
    """The sub-path, if a proxy passes it on rather than stripping it."""
    proxies: Annotated[tuple[IPvAnyNetwork, ...], Listed] = ()
    """The addresses or networks whose `X-Forwarded-For` is believed."""
    origins: Annotated[tuple[Annotated[str, AfterValidator(_origin)], ...], Listed] = ()
    """Other sites whose pages may connect; `null` for a page opened from a file, `*` for all."""

    password: SecretStr | None = Field(default=None, min_length=1, max_length=256)
    """Closes the server to those who don't know it."""
    admin_secret: AdminSecret | None = None
    """Turns `tablee admin` and the console on."""
    free_text: bool = True
    """False allows only reactions, in every room."""
    leaderboard_opponents: int = Field(default=3, ge=1, le=100)
    """Those whom a player must have met in rated matches, to be on a game's leaderboard."""
    contact: str | None = Field(default=None, max_length=200)
    """How to reach the operator; shown on the page."""
    notice: str | None = Field(default=None, max_length=20_000)
    """A legal notice, as plain text; shown on the page."""

    log_level: Literal["debug", "info", "warning", "error"] = "info"
    log_format: Literal["text", "json"] = "text"
    metrics_port: Port | None = None
    """Serve Prometheus metrics on this port of their own."""
    metrics_host: str = "127.0.0.1"

    backup_hours: float = Field(default=0, ge=0, le=8760)
    """Back up the embedded database this often; 0 for never."""
    backups_kept: PositiveInt = 7
    backup_folder: Location | None = None
    """By default, `backups` in the data folder."""

    keep_rooms_days: Days = 30
    """A room, and its unfinished match, after its last change."""
    keep_records_days: Days = 365
    """A finished match and its review."""
    keep_players_days: Days = 365
    """An identity and its ratings, after its last use."""
    keep_reports_days: Days = 90
    """A report and its chat, and a line of the operators' log."""

    rate_limits: bool = True
    """False lifts every limit below on a rate or a count, for benchmarks and bot farms."""
    cpu_per_address: float = Field(default=0.25, ge=0.01, le=64)
    """The cores that one address may keep busy, the bots' pool included."""
    requests_per_second: PositiveInt = 50
    """For each connection, after a burst of two seconds' worth."""
    says_per_minute: PositiveInt = 30
    """Chat lines and reactions, for each player in a room."""
    hints_per_minute: PositiveInt = 30
    """For each player."""
    reports_per_hour: PositiveInt = 40
    """For each address."""
    wrong_guesses_per_minute: PositiveInt = 100
    """Wrong codes, tokens and passwords, for each address."""
    new_players_per_hour: PositiveInt = 300
    """For each address."""
    new_rooms_per_minute: PositiveInt = 100
    """Rooms, quick matches, tournaments, stages and daily sets asked for, for each address."""
    lookups_per_minute: PositiveInt = 600
    """Records, replays, histories, leaderboards and other results, for each address."""
    invitations_per_minute: PositiveInt = 60
    """Invitations to programs, for each address."""
    qr_codes_per_minute: PositiveInt = 120
    """For each address."""
    reviews_per_hour: PositiveInt = 100
    """Reviews that were not yet computed, for each address."""
    connections_per_address: PositiveInt = 300
    rooms_per_player: PositiveInt = 50
    """Unfinished rooms that changed in the last hour; also the rooms of one connection."""
    tournaments_per_player: PositiveInt = 10
    """Unfinished ones that changed in the last hour."""
    watchers_per_room: PositiveInt = 500
    """Also for each tournament."""
    max_connections: PositiveInt = 20_000
    max_rooms: PositiveInt = 20_000
    """Rooms in memory."""
    hello_seconds: PositiveFloat = 60
    """The time that a connection has to say `hello`."""

    @property
    def seconds_to_wait(self) -> float:
        if self.wait_seconds is None:
            return HOSTED_WAIT_SECONDS if self.hosted else 0
        return self.wait_seconds

    @property
    def zone(self) -> ZoneInfo | None:
        return ZoneInfo(self.time_zone) if self.time_zone else None

    def limit(self, count: int) -> int | None:
        """A limit on a rate or a count, unless those are lifted."""
        return count if self.rate_limits else None

    @field_validator("*", mode="before")
    @classmethod
    def _refuse_what_would_be_misread(cls, value: Any, info: ValidationInfo) -> Any:
        if type(value) is bool and cls.model_fields[str(info.field_name)].annotation is not bool:
            raise ValueError("it takes a value, not true or false")
        if isinstance(value, str) and not value.strip() and info.field_name not in _MAY_BE_BLANK:
            raise ValueError("it is blank; leave it out to get its default")
        if isinstance(value, str) and re.search(r"[\x00\ud800-\udfff]", value):
            raise ValueError("it is not valid text; write it in UTF-8")
        return value.lower() if info.field_name in _WORDS and isinstance(value, str) else value


def unknown_setting(typed: str, where: str, name: str, known: Iterable[str]) -> CannotStart:
    nearest = get_close_matches(name, list(known), n=1, cutoff=0)[0]
    return CannotStart(f"There is no setting {typed!r} {where}. The nearest is {nearest}.")
