"""However a client's frames fall into packets, each is heard once and in order."""

import json
import socket

import pytest
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from tests.support.server import HOST, PATIENCE


class RawClient:
    def __init__(self, server, guest):
        code = guest.open_table("leader", empty=1)
        self.line = socket.create_connection((HOST, server.port), PATIENCE)
        self.line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        url = f"ws://{HOST}:{server.port}/api/v1/tables/{code}/socket"
        self.protocol, self.frames = ClientProtocol(parse_uri(url)), []
        request = self.protocol.connect()
        request.headers["Authorization"] = f"Bearer {guest.token}"
        self.protocol.send_request(request)
        self.line.sendall(b"".join(self.protocol.data_to_send()))
        assert self.next()["type"] == "state"

    def next(self):
        """The next text frame, or the code that the socket was closed with."""
        while not self.frames:
            if self.protocol.close_rcvd:
                return self.protocol.close_rcvd.code
            self.protocol.receive_data(self.line.recv(65536))
            events = self.protocol.events_received()
            self.frames += [e for e in events if isinstance(e, Frame) and e.opcode is Opcode.TEXT]
        return json.loads(self.frames.pop(0).data)


@pytest.fixture
def client(server):
    client = RawClient(server, server.guest())
    with client.line:
        yield client


def frame(data, opcode=Opcode.TEXT, fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


def chat(text):
    return json.dumps({"type": "chat", "text": text}, ensure_ascii=False).encode()


WHOLE = frame(chat("ciao"))
PACKETS = {
    "one": ([WHOLE], ["ciao"]),
    "two together": ([WHOLE + frame(chat("nonno"))], ["ciao", "nonno"]),
    "split in the head": ([WHOLE[:1], WHOLE[1:]], ["ciao"]),
    "split in the text": ([WHOLE[:9], WHOLE[9:]], ["ciao"]),
    "long": ([frame(chat("a" * 150))], ["a" * 150]),
    "accented": ([frame(chat("Niccolò 🐺"))], ["Niccolò 🐺"]),
    "in fragments": (
        [frame(chat("ciao")[:5], fin=False), frame(chat("ciao")[5:], Opcode.CONT)],
        ["ciao"],
    ),
    "after a ping": ([frame(b"", Opcode.PING), WHOLE], ["ciao"]),
}


@pytest.mark.parametrize(("packets", "said"), PACKETS.values(), ids=PACKETS)
def test_frames_are_heard_in_order_however_they_are_packed(server, client, packets, said):
    for packet in [*packets, frame(chat("fine"))]:
        client.line.sendall(packet)
        # A round trip, so that the server reads each packet by itself.
        assert server.healthy()
    heard = [client.next()["events"][0]["text"] for _ in range(len(said) + 1)]
    assert heard == [*said, "fine"]


def test_the_rest_of_a_frame_is_not_taken_for_a_frame_of_its_own(server, client):
    unmasked_head = bytes([0x82, 0x80 | len(WHOLE), 0, 0, 0, 0])
    for packet in (unmasked_head, WHOLE):
        client.line.sendall(packet)
        assert server.healthy()
    assert client.next()["code"] == "malformed_frame"


def test_text_that_is_not_utf_8_closes_the_socket(client):
    client.line.sendall(frame(b"\xff"))
    assert client.next() == 1007
