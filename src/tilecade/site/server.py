"""Serving a site to this machine's own browser."""

import mimetypes
import socket
from collections.abc import Mapping

from aiohttp import web

from tilecade.site.files import INDEX, never_changes

# Python's own table: the system's may be wrong, as Windows's often is about .js.
_TYPES = mimetypes.MimeTypes()


def serve(files: Mapping[str, bytes], listener: socket.socket) -> None:
    """Return on Ctrl-C."""

    async def answer(request: web.Request) -> web.Response:
        path = request.match_info["path"] or INDEX
        if path not in files:
            raise web.HTTPNotFound
        keeping = "max-age=31536000, immutable" if never_changes(path) else "no-cache"
        return web.Response(
            body=files[path],
            content_type=_TYPES.guess_type(path)[0] or "application/octet-stream",
            headers={"Cache-Control": keeping, "X-Content-Type-Options": "nosniff"},
        )

    application = web.Application()
    application.router.add_get("/{path:.*}", answer)
    web.run_app(application, sock=listener, print=None, shutdown_timeout=1)
