"""A hub's sockets. Nothing here waits for a client, so no client can hold up another."""

import asyncio
import itertools
import logging
import socket
import time
from collections import Counter
from http import HTTPStatus
from typing import cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol
from websockets.utils import apply_mask

from tilecade.net.protocol import limits
from tilecade.net.protocol.admission import Site, counted_address
from tilecade.net.protocol.hub import Hub
from tilecade.net.protocol.members import Connection
from tilecade.net.transport.downloads import Downloads
from tilecade.net.transport.link import SILENT
from tilecade.net.transport.page import Page
from tilecade.text import shortened

log = logging.getLogger("tilecade.net")

MOST_PENDING = 256  # sockets that are still opening or already closing
_LINGER_SECONDS = 1.0  # for a client to read its last message
_SLICE_BYTES = 4096  # read at a time, so that a flood holds nobody up and is never parsed whole
# Left alone, the system holds megabytes for a client that does not read.
_SYSTEM_BUFFER_BYTES = 64 * 2**10
_DATA_OPCODES = (Opcode.BINARY, Opcode.CONT)
# RFC 6455, 5.2: a whole binary message of under 126 bytes has two bytes and a mask before it.
_SHORT_HEADER_BYTES = 6
_SHORT_FRAMES = {bytes([0x82, 0x80 + size]): _SHORT_HEADER_BYTES + size for size in range(126)}


class Connections:
    def __init__(self, hub: Hub, site: Site, page: Page) -> None:
        self.downloads = Downloads(page)
        self.hub = hub
        self.site = site
        # All read into this. Left to itself, asyncio allocates 256 KiB for every message.
        self.read_buffer = memoryview(bytearray(_SLICE_BYTES))
        self.peers: dict[Connection, Peer] = {}  # those that the hub knows
        self.pending: dict[Connection, Peer] = {}
        self._numbers = itertools.count()

    def new_peer(self, ip: str) -> "Peer":
        return Peer(self, next(self._numbers), ip)

    def limit_pending(self) -> None:
        """The oldest of the address that has the most makes way, so a flood pushes out its own."""
        if len(self.pending) > MOST_PENDING:
            held = Counter(peer.address for peer in self.pending.values())
            max(self.pending.values(), key=lambda peer: held[peer.address]).cut_off()

    def tick(self) -> None:
        now = time.monotonic()
        for peer in [peer for peer in self.pending.values() if now > peer.deadline]:
            peer.cut_off()
        self.hub.tick(now)
        self.deliver()
        self.downloads.tick(now)

    def deliver(self) -> None:
        while outgoing := self.hub.take_outgoing():  # sending may expel someone, which makes more
            message, frame = None, b""
            for connection, data in outgoing:
                if (peer := self.peers.get(connection)) and data is not None:
                    if data is not message:  # a whole room is sent the same frame
                        message, frame = data, Frame(Opcode.BINARY, data).serialize(mask=False)
                    peer.send(frame)
                elif peer:
                    peer.hang_up()

    async def close(self, reason: str) -> None:
        self.hub.stop(reason, time.monotonic())
        self.downloads.close()
        for peer in list(self.pending.values()):
            peer.cut_off()
        self.deliver()
        while self.pending:
            await asyncio.sleep(0.01)
            self.tick()


def _asks_for_websocket(request: Request) -> bool:
    return "websocket" in ",".join(request.headers.get_all("Upgrade")).lower()


class Peer(asyncio.BufferedProtocol):
    def __init__(self, owner: Connections, number: Connection, ip: str) -> None:
        self.address = counted_address(ip)  # once the handshake is read, of the client behind it
        self._ip = ip
        self._is_forwarded = False
        self.deadline = 0.0  # to finish opening or closing
        self._owner = owner
        self._number = number
        self._websocket = ServerProtocol(max_size=limits.MOST_REQUEST_BYTES, logger=SILENT)
        self._transport: asyncio.Transport
        self._closing = False
        self._opened_at = time.monotonic()
        self._handshake_bytes = self._largest_sent = self._extra_frames = 0
        self._message = bytearray()
        self._unfinished_bytes = 0  # that the parser has had since its last whole frame
        self._is_in_fragments = self._is_between_messages = False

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

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._owner.read_buffer

    def buffer_updated(self, nbytes: int) -> None:
        if self._closing:
            return
        owner = self._owner
        data = bytes(owner.read_buffer[:nbytes])
        # Nearly all messages are short and whole, and the parser would take a tenth of the time.
        while self._is_between_messages and 0 < (end := _SHORT_FRAMES.get(data[:2], 0)) <= len(
            data
        ):
            owner.hub.receive(self._number, apply_mask(data[6:end], data[2:6]), time.monotonic())
            data = data[end:]
        if data:
            self._parse(data)
        owner.deliver()

    def send(self, frame: bytes) -> None:
        if len(frame) > self._largest_sent:
            self._largest_sent = len(frame)
        if self._websocket.close_sent is None:
            self._write(frame)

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
        self._owner.peers.pop(self._number, None)
        self.deadline = time.monotonic() + seconds
        self._owner.pending[self._number] = self
        self._owner.limit_pending()

    def _parse(self, data: bytes) -> None:
        websocket = self._websocket
        if websocket.state is State.CONNECTING:
            self._handshake_bytes += len(data)
            if self._handshake_bytes > limits.MOST_REQUEST_BYTES:
                self.cut_off()
                return
        else:
            self._unfinished_bytes += len(data)
        websocket.receive_data(data)
        for event in websocket.events_received():
            if isinstance(event, Frame):
                extended_size = 2 * (len(event.data) >= 126)
                self._unfinished_bytes -= _SHORT_HEADER_BYTES + extended_size + len(event.data)
                self._take(event)
            elif isinstance(event, Request):
                self._find_address(event)
                if not _asks_for_websocket(event):
                    self._owner.pending.pop(self._number, None)
                    self._owner.downloads.take_over(self._transport, event, self.address)
                    return
                self._shake_hands(event)
        self._is_between_messages = websocket.state is State.OPEN and not (
            self._unfinished_bytes or self._is_in_fragments
        )
        self._flush()
        if websocket.close_sent and not websocket.close_rcvd:
            too_large = websocket.close_sent.code == CloseCode.MESSAGE_TOO_BIG
            self._expel("a message that is too large" if too_large else "a malformed frame")
        if websocket.close_expected() or websocket.handshake_exc:
            self._owner.hub.disconnect(self._number, time.monotonic())
            self.hang_up()

    def _shake_hands(self, request: Request) -> None:
        if self._websocket.state is State.CONNECTING and not self._websocket.eof_sent:
            self._websocket.send_response(self._answer(request))
        if self._websocket.state is State.OPEN:
            self._owner.peers[self._number] = self._owner.pending.pop(self._number)
            self._owner.hub.connect(self._number, self.address, time.monotonic())

    def _find_address(self, request: Request) -> None:
        chain = request.headers.get_all("X-Forwarded-For")
        forwarded = self._owner.site.forwarded_ip(self._ip, chain)
        self.address = counted_address(forwarded or self._ip)
        self._is_forwarded = forwarded is not None

    def _answer(self, request: Request) -> Response:
        site, headers = self._owner.site, request.headers
        host = ",".join(headers.get_all("Host"))
        for origin in headers.get_all("Origin"):
            if not site.is_own_page(origin, host, self._is_forwarded):
                log.info("refused %s, sent by the web page %s", self.address, shortened(origin, 80))
                reason = "The pages of other sites may not join a game here.\n"
                return self._websocket.reject(HTTPStatus.FORBIDDEN, reason)
        return self._websocket.accept(request)

    def _take(self, frame: Frame) -> None:
        now = time.monotonic()
        if frame.opcode in _DATA_OPCODES:
            self._message += frame.data
            self._is_in_fragments = not frame.fin
            if frame.fin:
                data, self._message = bytes(self._message), bytearray()
                self._owner.hub.receive(self._number, data, now)
                return
        elif frame.opcode is Opcode.TEXT:
            self._expel("a text message")
        # The hub counts whole messages. Pings and fragments must not be free.
        self._extra_frames += 1
        if self._extra_frames > limits.REQUEST_BURST + (now - self._opened_at):
            self._expel("too many frames")

    def _flush(self) -> None:
        self._write(b"".join(self._websocket.data_to_send()))

    def _write(self, data: bytes) -> None:
        if data and not self._transport.is_closing():
            self._transport.write(data)
        if self._transport.get_write_buffer_size() > limits.MOST_UNREAD_BYTES + self._largest_sent:
            self._expel("it does not read its messages")
            self.cut_off()

    def _expel(self, cause: str) -> None:
        self._owner.hub.expel(self._number, cause, time.monotonic())
