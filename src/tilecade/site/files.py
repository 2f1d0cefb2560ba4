"""A site's files, by their paths."""

import html
import io
import json
import zipfile
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from string import Template

_PACKAGE = Path(__file__).parent.parent
_STATIC = _PACKAGE / "web" / "static"
_RUNTIME = Path(__file__).parent / "runtime_files"
_LIBRARIES = ("tomlkit", "wcwidth", "platformdirs", "filelock", "charset_normalizer")
POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; "
    "font-src 'self'; img-src 'self'; connect-src 'self'; worker-src 'self'; "
    "base-uri 'none'; form-action 'none'"
)


def site_files(
    plan: Mapping[str, str], title: str = "tilecade", own: Mapping[str, bytes] | None = None
) -> dict[str, bytes]:
    """`plan` is for `web.ways`. `own` are more files for Python to find, by name."""
    page = Template((_STATIC / "index.html").read_text(encoding="utf-8")).substitute(
        policy=POLICY, title=html.escape(title), folder="app", plan=html.escape(json.dumps(plan))
    )
    files = {f"app/{file.name}": file.read_bytes() for file in _STATIC.iterdir()}
    files |= {f"app/{file.name}": file.read_bytes() for file in _RUNTIME.glob("py*")}
    return files | {"index.html": page.encode(), "app/program.zip": _program(own or {})}


def _program(own: Mapping[str, bytes]) -> bytes:
    specs = (find_spec(name) for name in _LIBRARIES)
    folders = [_PACKAGE, *(Path(spec.origin).parent for spec in specs if spec and spec.origin)]
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for folder in folders:
            for file in folder.rglob("*"):
                if (
                    file.is_file()
                    and file.suffix not in (".pyc", ".so")
                    and file.parent != _RUNTIME
                ):
                    archive.write(file, file.relative_to(folder.parent))
        with zipfile.ZipFile(next(_RUNTIME.glob("msgspec*"))) as wheel:
            for name in wheel.namelist():
                archive.writestr(name, wheel.read(name))
        for name, data in own.items():
            archive.writestr(name, data)
    return buffer.getvalue()
