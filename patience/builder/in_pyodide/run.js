// Deno runs this in Pyodide's folder. It calls `main` of task.py with the file "data", and writes the result there.

import { loadPyodide } from "./pyodide.mjs";

// The seed makes a build repeatable. Tracebacks keep their line numbers and lose their columns, which saves space.
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ indexURL: Deno.cwd(), env });
pyodide.runPython(Deno.readTextFileSync("task.py"));
const call = pyodide.runPython("lambda data: main(data.to_bytes())");
Deno.writeFileSync("data", call(Deno.readFileSync("data")).toJs());
Deno.exit();
