// Run by Node in the build's folder, as only the browser's own Python can write its bytecode.
// It runs trial.py over packages.zip, and compiles what that imports into bytecode.zip.

import { readFileSync, writeFileSync } from "node:fs";

const COMPILE = `
import sys
files = {getattr(it, "__file__", None) or "" for it in list(sys.modules.values())}

import importlib._bootstrap_external as external, pathlib, sysconfig, zipfile

library = zipfile.ZipFile("/lib/python%d%d.zip" % sys.version_info[:2])
packages = pathlib.Path(sysconfig.get_path("purelib")).resolve()
files |= set(map(str, packages.glob("carrom/**/*.py")))
with zipfile.ZipFile("/bytecode.zip", "w") as archive:
    for file in sorted(it for it in files if it.endswith(".py")):
        name = file.removeprefix(library.filename + "/")
        source = pathlib.Path(file).read_bytes() if name == file else library.read(name)
        name = name.replace(str(packages), packages.name)
        code = compile(source, f"{packages.parent}/{name}", "exec")  # numpy needs its docstrings
        archive.writestr(name, external._code_to_timestamp_pyc(code))
`;

try {
  const { loadPyodide } = await import("./pyodide.mjs");
  const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } }); // the same bytes every time
  const extractDir = pyodide.runPython("import sysconfig; sysconfig.get_path('purelib')");
  pyodide.unpackArchive(new Uint8Array(readFileSync("packages.zip")), "zip", { extractDir });
  pyodide.runPython(readFileSync("trial.py", "utf8"));
  pyodide.runPython(COMPILE);
  writeFileSync("bytecode.zip", pyodide.FS.readFile("/bytecode.zip"));
} catch (error) {
  console.error(error.message ?? error); // Node would print Pyodide's source, which is one long line
  process.exitCode = 1;
}
