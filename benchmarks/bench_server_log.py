"""A server whose log nobody reads: python -m benchmarks.bench_server_log

Clients come, take a seat and go, which makes two lines. The usual size is the 2,000 lines of a busy
day. Ten times that is more than the server keeps.
"""

import asyncio
import subprocess
import sys
import time

from websockets.asyncio.client import connect

from benchmarks.bench_server import cpu_seconds, megabytes, p99
from tilecade.net.protocol import messages

SIZES = (2_000, 20_000)  # lines
SERVE = ("-m", "tilecade", "blocks", "serve", "--bind", "127.0.0.1", "--port", "0")


async def visit(url: str) -> float:
    began = time.monotonic()
    async with asyncio.timeout(10), connect(url, proxy=None, compression=None) as connection:
        await connection.send(messages.encode(messages.Hello(room="a room with a long name")))
        while True:
            match messages.decode_reply(await connection.recv(decode=False)):
                case messages.Lobby(seats=[*_, seat]) if seat.name:
                    return time.monotonic() - began
                case messages.Lobby(seats=[*_, seat]):
                    await connection.send(messages.encode(messages.Name(seat.id, "Ann")))


async def load(url: str, pid: int) -> None:
    logged = 0
    for size in SIZES:
        cpu = cpu_seconds(pid)
        waits = [await visit(url) for _ in range(logged, size, 2)]
        each = (cpu_seconds(pid) - cpu) / len(waits)
        logged = size
        print(
            f"{size} lines: a seat in {1000 * p99(waits):.1f} ms (p99, wall), "
            f"{1000 * each:.2f} ms of CPU a client, {megabytes(pid):.1f} MB"
        )


def main() -> int:
    with subprocess.Popen([sys.executable, *SERVE], stderr=subprocess.PIPE, text=True) as server:
        try:
            address = server.stderr.readline().split()[-1]
            asyncio.run(load(f"ws://{address}", server.pid))
            before = time.monotonic()
            server.terminate()
            status = server.wait(10)
            print(f"SIGTERM: status {status} after {time.monotonic() - before:.1f} s (wall)")
        finally:
            server.kill()
    return status


if __name__ == "__main__":
    sys.exit(main())
