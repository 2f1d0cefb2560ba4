"""A hub's sockets. Nothing here waits for a client, so no client can hold up another."""

import asyncio
import itertools
import socket
import time
from typing import cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from tilecade.net.protocol import limits
from tilecade.net.protocol.hub import Hub
from tilecade.net.protocol.members import Connection
from tilecade.net.transport.link import SILENT

MOST_PENDING = 256  # sockets that are still opening or already closing; the oldest makes way
_LINGER_SECONDS = 1.0  # for a client to read its last message
_SLICE_BYTES = 4096  # parsed at a time, so that the rest of a flood is never parsed at all
_SYSTEM_BUFFER_BYTES = (
    64 * 2**10
)  # left alone, the system holds megabytes for a client that does not read


class Connections:
    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.peers: dict[Connection, Peer] = {}  # those that the hub knows
        self.pending: dict[Connection, Peer] = {}
        self._numbers = itertools.count()

    def new_peer(self) -> "Peer":
        return Peer(self, next(self._numbers))

    def tick(self) -> None:
        now = time.monotonic()
        for peer in [peer for peer in self.pending.values() if now > peer.deadline]:
            peer.cut_off()
        self.hub.tick(now)
        self.deliver()

    def deliver(self) -> None:
        while outgoing := self.hub.take_outgoing():  # sending may expel someone, which makes more
            for connection, data in outgoing:
                if (peer := self.peers.get(connection)) and data is not None:
                    peer.send(data)
                elif peer:
                    peer.hang_up()

    async def close(self, reason: str) -> None:
        self.hub.stop(reason)
        for peer in list(self.pending.values()):
            peer.cut_off()
        self.deliver()
        while self.pending:
            await asyncio.sleep(0.01)
            self.tick()


class Peer(asyncio.Protocol):
    def __init__(self, owner: Connections, number: Connection) -> None:
        self.deadline = 0.0  # to finish opening or closing
        self._owner = owner
        self._number = number
        self._websocket = ServerProtocol(max_size=limits.MOST_REQUEST_BYTES, logger=SILENT)
        self._transport: asyncio.Transport
        self._closing = False
        self._opened_at = time.monotonic()
        self._handshake_bytes = self._largest_sent = self._extra_frames = 0
        self._message = bytearray()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._become_pending(limits.HELLO_SECONDS)
        try:
            tcp = transport.get_extra_info("socket")
            tcp.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            tcp.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SYSTEM_BUFFER_BYTES)
        except OSError:  # it has gone already
            self.cut_off()

    def connection_lost(self, error: Exception | None) -> None:
        self._owner.pending.pop(self._number, None)
        self._owner.peers.pop(self._number, None)
        self._owner.hub.disconnect(self._number, time.monotonic())
        self._owner.deliver()

    def data_received(self, data: bytes) -> None:
        for start in range(0, len(data), _SLICE_BYTES):
            if not self._closing:
                self._parse(data[start : start + _SLICE_BYTES])
                self._owner.deliver()

    def send(self, data: bytes) -> None:
        if self._websocket.state is State.OPEN:
            self._largest_sent = max(self._largest_sent, len(data))
            self._websocket.send_binary(data)
            self._flush()

    def hang_up(self) -> None:
        """Closing at once, with input unread, could destroy our last message on its way."""
        if not self._closing:
            self._closing = True
            if self._websocket.state is State.OPEN:
                self._websocket.send_close(CloseCode.NORMAL_CLOSURE)
            self._become_pending(_LINGER_SECONDS)
            self._flush()
            try:
                self._transport.write_eof()
            except OSError:
                self.cut_off()

    def cut_off(self) -> None:
        self._closing = True
        self._owner.pending.pop(self._number, None)
        self._owner.peers.pop(self._number, None)
        self._transport.abort()

    def _become_pending(self, seconds: float) -> None:
        pending = self._owner.pending
        self._owner.peers.pop(self._number, None)
        self.deadline = time.monotonic() + seconds
        pending[self._number] = self
        if len(pending) > MOST_PENDING:
            next(iter(pending.values())).cut_off()

    def _parse(self, data: bytes) -> None:
        websocket = self._websocket
        if websocket.state is State.CONNECTING:
            self._handshake_bytes += len(data)
        if self._handshake_bytes > limits.MOST_REQUEST_BYTES:
            self.cut_off()
            return
        websocket.receive_data(data)
        for event in websocket.events_received():
            if isinstance(event, Request):
                self._shake_hands(event)
            elif isinstance(event, Frame):
                self._take(event)
        self._flush()
        if websocket.close_sent and not websocket.close_rcvd:
            too_large = websocket.close_sent.code == CloseCode.MESSAGE_TOO_BIG
            self._expel("a message that is too large" if too_large else "a malformed frame")
        if websocket.close_expected() or websocket.handshake_exc:
            self._owner.hub.disconnect(self._number, time.monotonic())
            self.hang_up()

    def _shake_hands(self, request: Request) -> None:
        if self._websocket.state is State.CONNECTING and not self._websocket.eof_sent:
            self._websocket.send_response(self._websocket.accept(request))
        if self._websocket.state is State.OPEN:
            self._owner.peers[self._number] = self._owner.pending.pop(self._number)
            address = self._transport.get_extra_info("peername")[0]
            self._owner.hub.connect(self._number, address, time.monotonic())

    def _take(self, frame: Frame) -> None:
        now = time.monotonic()
        if frame.opcode is Opcode.TEXT:
            self._expel("a text message")
        elif frame.opcode in (Opcode.BINARY, Opcode.CONT):
            self._message += frame.data
            if frame.fin:
                data, self._message = bytes(self._message), bytearray()
                self._owner.hub.receive(self._number, data, now)
                return
        # The hub counts whole messages. Pings and fragments must not be free.
        self._extra_frames += 1
        if self._extra_frames > limits.REQUEST_BURST + (now - self._opened_at):
            self._expel("too many frames")

    def _flush(self) -> None:
        data = b"".join(self._websocket.data_to_send())
        if data and not self._transport.is_closing():
            self._transport.write(data)
        if self._transport.get_write_buffer_size() > limits.MOST_UNREAD_BYTES + self._largest_sent:
            self._expel("it does not read its messages")
            self.cut_off()

    def _expel(self, cause: str) -> None:
        self._owner.hub.expel(self._number, cause, time.monotonic())
