"""The first screen: a name, and a server to go to."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Input, OptionList, Static

from tablee_clients.sdk import Disconnected, Refusal
from tablee_clients.sdk.address import Address
from tablee_clients.sdk.proxy import ProxyFailure
from tablee_clients.terminal.discovery import Found
from tablee_clients.terminal.screens.page import Page
from tablee_clients.terminal.style import FAINT, GOLD, card, side_by_side
from tablee_protocol.errors import CloseCode, ErrorCode
from tablee_protocol.limits import NAME_LENGTH


class Servers(Page):
    keys = ("app.focus_next",)
    AUTO_FOCUS = ""

    def __init__(self, address: str | None, trouble: Exception | None = None) -> None:
        super().__init__()
        self._address = address or ""
        self._trouble = trouble
        self._found: list[Found] = []
        self._search = "searching"

    def body(self) -> ComposeResult:
        with Vertical(id="welcome"):
            yield Static(side_by_side([card(letter, 5) for letter in "TABLÉE"]), id="logo")
            yield Input(self.terminal.settings.name, max_length=NAME_LENGTH, id="name")
            yield OptionList(id="found")
            yield Input(self._address, id="address")
            yield Input(password=True, id="password")
            yield Static(id="trouble")

    def on_mount(self) -> None:
        locked = getattr(self._trouble, "code", None) == "wrong_password"
        self.query_one("#password").display = locked
        named = self.terminal.settings.name
        self.set_focus(self.query_one("#password" if locked else "#address" if named else "#name"))
        if not self.terminal.given_address:
            self.run_worker(self._discover())
        else:
            self.query_one("#found").display = False

    def draw_body(self) -> None:
        for name in ("name", "found", "address", "password"):
            self.query_one(f"#{name}").border_title = self.words(f"servers.{name}")
        self.query_one("#address", Input).placeholder = "192.168.1.20:4930"
        found = self.query_one(OptionList)
        found.border_subtitle = "" if self._found else self.words(f"servers.{self._search}")
        self.write("#trouble", self._explain())

    def on_input_submitted(self, event: Input.Submitted) -> None:
        address = self.query_one("#address", Input)
        if address.value.strip():
            self._go(address.value)
        else:
            (self.query_one(OptionList) if self._found else address).focus()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        page = self.query_one("#address", Input).value = self._found[event.option_index].page
        self._go(page)

    def _go(self, address: str) -> None:
        name = self.query_one("#name", Input)
        if not name.value.strip():
            name.focus()
            self.write("#trouble", self.words("badFields.name"))
            return
        try:
            Address.parse(address)
        except ValueError:
            self.write("#trouble", self.words("servers.no_address"))
            return
        self.write("#trouble", Text(self.words("servers.connecting"), FAINT))
        self.terminal.visit(address, name.value, self.query_one("#password", Input).value or None)

    def _explain(self) -> str:
        match self._trouble:
            case None:
                return ""
            case Disconnected(code=CloseCode.BANNED, refusal=Refusal() as refusal):
                return self.words.explain(refusal)
            case Disconnected(code=CloseCode.BANNED):
                return self.words("errors.banned")
            case Disconnected(code=CloseCode.FORGOTTEN):
                return self.words("errors.unknown_token")
            case Refusal(code=ErrorCode.TOKEN_REPLACED):
                return self.words("servers.replaced")
            case Refusal(code=ErrorCode.WRONG_PASSWORD):
                return self.words("servers.needs_password")
            case ProxyFailure():
                return self.words("servers.proxy")
            case Disconnected():
                return self.words("servers.unreachable")
            case trouble:
                return self.words.explain(trouble)

    async def _discover(self) -> None:
        try:
            await self.terminal.discover(self._list)
        except (OSError, RuntimeError):
            self._search = "cannot_search"
            self.draw()

    def _list(self, servers: list[Found]) -> None:
        first, self._found = not self._found, servers
        found = self.query_one(OptionList)
        at = found.highlighted or 0
        found.set_options(Text.assemble((s.name, f"bold {GOLD}"), "  ", s.page) for s in servers)
        found.highlighted = min(at, len(servers) - 1) if servers else None
        address = self.query_one("#address", Input)
        if first and servers and address.has_focus and address.value == self._address:
            found.focus()
        self.draw()
