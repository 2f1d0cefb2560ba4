"""A site's files, by their paths. Every link is relative, so it works under any path of a host."""

import html
import io
import json
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from string import Template

from PIL import Image, ImageDraw

from tilecade.pixels.art import grids, spots
from tilecade.pixels.palette import material_of
from tilecade.site import runtime, sources
from tilecade.site.archives import gzipped, gzipped_path, tarred, zipped
from tilecade.site.bytecode import read_bytecode, with_bytecode
from tilecade.site.licences import licences
from tilecade.site.sources import Files

INDEX = "index.html"
# 'self' covers a WebSocket to the page's own host in every browser that can run the page.
POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; "
    "font-src 'self'; img-src 'self'; connect-src 'self'; worker-src 'self'; "
    "base-uri 'none'; form-action 'none'"
)

_STATIC = Path(__file__).parent.parent / "web" / "static"
_ICON_TILE = 16


def site_files(
    plan: Mapping[str, str], title: str = "tilecade", own: Mapping[str, bytes] | None = None
) -> Files:
    """`plan` is for `web.ways`. `own` are more files, which Python finds in `SITE_PACKAGES`.

    May raise NoRuntimeError.
    """
    folder = runtime.find_runtime()
    python = _python(folder, read_bytecode(folder))
    python_path = _named_by_content("runtime", python)

    # The packs that ship hold their solutions, and may be the very one that is published.
    packages = sources.packages(folder, sources.SHIPPED_PACKS if plan["way"] == "pack" else ())
    bytecode = read_bytecode(folder, plan["way"])
    program = gzipped(tarred({**with_bytecode(packages, bytecode), **(own or {})}))
    parts = {
        "runtime": f"../../{python_path}/",
        "bytes": len(program) + len(python["wasm.bin"]) + len(python["library.bin"]),
        "lock": {"info": json.loads((folder / runtime.LOCK).read_bytes())["info"], "packages": {}},
        "sitePackages": sources.SITE_PACKAGES,
    }
    app = {
        file.relative_to(_STATIC).as_posix(): file.read_bytes()
        for file in sorted(_STATIC.rglob("[!.]*"))
        if file.is_file()
    }
    template = Template(app.pop(INDEX).decode())
    app |= {"program.bin": program, "parts.json": json.dumps(parts).encode(), "icon.png": _icon()}
    app_path = _named_by_content("app", app)

    page = template.substitute(
        policy=POLICY, title=html.escape(title), folder=app_path, plan=html.escape(json.dumps(plan))
    )
    return {
        **{f"{python_path}/{name}": data for name, data in python.items()},
        **{f"{app_path}/{name}": data for name, data in app.items()},
        "licences.txt": licences(folder).encode(),
        INDEX: page.encode(),
    }


def never_changes(path: str) -> bool:
    """Whether a browser may keep the file for good."""
    return "/" in path


def _python(folder: Path, bytecode: Files) -> Files:
    """The large files are compressed here, as many hosts would not do it.

    They are not named .gz, which some hosts send as an encoding for the browser to undo.
    """
    large = {
        "wasm.bin": (folder / runtime.WASM).read_bytes(),
        "library.bin": zipped(with_bytecode(sources.standard_library(folder), bytecode)),
    }
    files = {name: (folder / name).read_bytes() for name in runtime.SCRIPTS}
    # Not every host knows that .mjs is JavaScript.
    files = {name.replace(".mjs", ".js"): data for name, data in files.items()}
    for name, data in large.items():
        ready = gzipped_path(data, folder)
        files[name] = ready.read_bytes() if ready.exists() else gzipped(data)
    return files


def _named_by_content(kind: str, files: Files) -> str:
    digests = [(name, sha256(data).hexdigest()) for name, data in sorted(files.items())]
    return f"{kind}/{sha256(json.dumps(digests).encode()).hexdigest()[:12]}"


def _icon() -> bytes:
    grid, size = grids("logo")["icon"], _ICON_TILE
    picture = Image.new("RGB", (len(grid[0]) * size, len(grid) * size))
    pen = ImageDraw.Draw(picture)
    for x, y, letter in spots(grid):
        shades, left, top = material_of(letter), x * size, y * size
        pen.rectangle((left, top, left + size - 1, top + size - 1), shades.dark)
        pen.rectangle((left, top, left + size - 3, top + size - 3), shades.light)
        pen.rectangle((left + 2, top + 2, left + size - 3, top + size - 3), shades.base)
    picture.save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()
