// Runs a program that owns its loop. It follows `start.js`, whose functions it uses.

const LONGEST_OUTPUT = 20_000;

// Sends the program's output to the terminal, which is visible while no window is open.
function catchOutput(pyodide) {
  const decoder = new TextDecoder();
  let output = "";
  const write = (bytes) => {
    const news = decoder.decode(bytes, { stream: true });
    console.log(news.trimEnd());
    print((output = (output + news).slice(-LONGEST_OUTPUT)), 2);
    return bytes.length;
  };
  pyodide.setStdout({ write, isatty: true });
  pyodide.setStderr({ write, isatty: true });
}

async function run() {
  if (!WebAssembly.Suspending) throw new Error(text("cannot_wait"));
  const pyodide = await loadPython();
  clear(prompt, "");
  catchOutput(pyodide);
  canvas.addEventListener("open", showPicture);
  canvas.addEventListener("close", () => (terminal.hidden = false));
  const succeeded = await pyodide.pyimport("launcher").run.callPromising(build.program);
  stop(text(succeeded ? "ended" : "crashed"));
}
