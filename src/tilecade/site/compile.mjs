// node compile.mjs RUNTIME FOLDER: compiles the modules with which each way starts.
// See bytecode.py.

// @ts-expect-error: the page has no use for node's types
import process from "node:process";
// @ts-expect-error: as above
import { pathToFileURL } from "node:url";

// By itself node would print all of Pyodide's code, which is one line.
process.on("uncaughtException", (/** @type {Error} */ error) => {
  console.error(error.message);
  process.exit(1);
});

const [runtime, folder] = process.argv.slice(2);
/** @type {typeof import("pyodide")} */
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`).href);
const python = await loadPyodide({
  indexURL: runtime,
  stdLibURL: `${folder}/standard.zip`,
  // The columns in tracebacks are not worth their download.
  env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" },
});
python.mountNodeFS("/mounted", folder);
python.mountNodeFS("/packages", `${folder}/packages`);
python.runPython(`
import importlib, json, marshal, pathlib, sys

def start(way):
    for name in [name for name in sys.modules if name.startswith("tilecade")]:
        del sys.modules[name]
    importlib.import_module("tilecade.web.program")
    importlib.import_module(f"tilecade.web.ways.{way}")
    for name in FIRST_MENU.get(way, ()):
        importlib.import_module(name)
    return [
        module for module in list(sys.modules.values())
        if isinstance(module, type(sys))
        and str(vars(module).get("__file__")).endswith(".py")
        and module.__spec__ and module.__spec__.origin != "frozen"
    ]

def compiled(module):
    name = module.__file__.removeprefix("/packages/").rpartition(".zip/")[2]
    path = pathlib.Path("/mounted/made", name)
    if not path.exists():
        # Only the libraries lose their docstrings and assertions.
        level = 0 if name.startswith("tilecade/") else 2
        code = compile(module.__loader__.get_data(module.__file__), name, "exec", optimize=level)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
    return name

# What a way imports only when it opens, or draws.
FIRST_MENU = {
    "pack": [
        "charset_normalizer",
        "tilecade.chips.formats.text.reader",
        "tilecade.pixels.chips.painter",
        "wcwidth",
    ]
}

sys.path.append("/packages")
ways = sorted(path.stem for path in pathlib.Path("/packages/tilecade/web/ways").glob("[!_]*.py"))
names = {way: sorted({compiled(module) for module in start(way)}) for way in ways}
pathlib.Path("/mounted/ways.json").write_text(json.dumps(names))
`);
