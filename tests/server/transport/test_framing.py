import pytest
from websockets.frames import Opcode
from websockets.protocol import CLIENT, Protocol

from tablee_server.transport.framing import frame_header


@pytest.mark.parametrize("opcode", [Opcode.TEXT, Opcode.BINARY])
@pytest.mark.parametrize("size", [0, 1, 125, 126, 65_535, 65_536])
def test_a_client_reads_the_message_that_follows_it(size, opcode):
    client, message = Protocol(CLIENT), b"m" * size
    client.receive_data(frame_header(size, opcode is Opcode.BINARY) + message)
    (frame,) = client.events_received()
    assert (frame.opcode, frame.fin, frame.data) == (opcode, True, message)
