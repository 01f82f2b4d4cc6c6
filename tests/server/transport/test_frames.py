"""The short ways to read and write a frame do just what websockets does."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode
from websockets.protocol import SERVER, Protocol
from websockets.utils import apply_mask

from tablee_protocol.limits import FRAME_BYTES
from tablee_server.transport.frames import Frames

PING, CLOSE = b"\x89\x80mask", b"\x88\x80mask"


def on_the_wire(first_byte, data, masked=True):
    plain = Frame(Opcode.BINARY, data).serialize(mask=False)
    size = plain[1 : len(plain) - len(data)]
    if masked:
        size, data = bytes([size[0] | 0x80]) + size[1:] + b"mask", apply_mask(data, b"mask")
    return bytes([first_byte]) + size + data


def short(data=b"{}"):
    return on_the_wire(0x81, data)


payloads = st.binary(max_size=8) | st.sampled_from([bytes(125), bytes(126), bytes(300)])
first_bytes = st.sampled_from([0x81, 0x82] * 4 + [0x01, 0x02, 0x00, 0x80, 0x88, 0x89, 0x8A, 0xC1])
frames = st.builds(on_the_wire, first_bytes, payloads, st.sampled_from([True] * 9 + [False]))


@st.composite
def reads(draw):
    """Frames, good and bad, of which some arrive together and some in parts."""
    parts = [b""]
    for frame in draw(st.lists(frames, max_size=6)):
        match draw(st.sampled_from(["alone", "alone", "alone", "joined", "cut"])):
            case "alone":
                parts.append(frame)
            case "joined":
                parts[-1] += frame
            case "cut":
                at = draw(st.integers(0, len(frame)))
                parts[-1] += frame[:at]
                parts.append(frame[at:])
    return [part for part in parts if part]


def read_by_websockets(socket, read):
    socket.receive_data(read)
    return [(frame.opcode, frame.fin, frame.data) for frame in socket.events_received()]


def assert_read_alike(arriving):
    """Returns how many of the reads went the short way."""
    ours, theirs, taken = Frames(), Protocol(SERVER, max_size=FRAME_BYTES), 0
    for read in arriving:
        if message := ours.short_message(read):
            heard = [(Opcode.BINARY if message[1] else Opcode.TEXT, True, message[0])]
            taken += 1
        else:
            heard = read_by_websockets(ours, read)
        assert heard == read_by_websockets(theirs, read)
        assert (ours.state, ours.data_to_send()) == (theirs.state, theirs.data_to_send())
    return taken


@settings(max_examples=500)
@given(reads())
def test_any_reads_give_the_frames_that_websockets_gives(arriving):
    assert_read_alike(arriving)


@pytest.mark.parametrize(
    ("before", "is_short"),
    [
        ([], True),
        ([PING], True),
        ([short() + short()], True),
        ([short(bytes(126))], True),
        ([on_the_wire(0x01, b"{"), on_the_wire(0x80, b"}")], True),
        ([on_the_wire(0x01, b"{")], False),
        ([on_the_wire(0x01, b"{"), PING], False),
        ([short(bytes(20))[:6]], False),
        ([PING + short(bytes(20))[:6]], False),
        ([CLOSE], False),
        ([on_the_wire(0x81, b"{}", masked=False)], False),
    ],
)
def test_the_short_way_is_taken_only_between_messages(before, is_short):
    assert assert_read_alike([*before, short()]) == is_short


@pytest.mark.parametrize("binary", [False, True])
@pytest.mark.parametrize("size", [0, 1, 125, 126, 65_535, 65_536])
def test_a_message_is_framed_as_websockets_frames_it(size, binary):
    ours, theirs, message = Frames(), Protocol(SERVER), b"m" * size
    ours.send_message(message, binary)
    (theirs.send_binary if binary else theirs.send_text)(message)
    assert b"".join(ours.data_to_send()) == b"".join(theirs.data_to_send())
