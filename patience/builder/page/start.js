// Loads Python behind a DOS prompt. `build` names the files and holds the texts; a page adds its own `run`.

const canvas = document.querySelector("canvas");
const terminal = document.querySelector("pre");
const [prompt] = terminal.textContent.split("\n");
let stopped = false;

function firstLanguage() {
  const asked = [new URLSearchParams(`${location.search}&${location.hash.slice(1)}`).get("lang")];
  try {
    asked.push(localStorage.getItem("language"));
  } catch {} // storage is denied
  const codes = [...asked, ...navigator.languages].map((tag) => tag?.slice(0, 2).toLowerCase());
  return codes.find((code) => code in build.texts) ?? "en";
}

// A message in the page's current language, which a program may change while it runs.
function text(name) {
  return (build.texts[document.documentElement.lang] ?? build.texts.en)[name];
}

function clear(...first) {
  if (stopped) return;
  terminal.replaceChildren();
  first.forEach((line) => print(line));
}

// A screen reader speaks each line, unless it is `silent`, as a progress bar is.
function print(line, row = terminal.children.length, silent = false) {
  if (stopped) return;
  const span = terminal.children[row] ?? Object.assign(document.createElement("span"), { ariaHidden: silent });
  span.textContent = row ? `\n${line}` : line;
  if (!span.isConnected) terminal.append(span);
  terminal.scrollTop = terminal.scrollHeight;
}

function stop(...message) {
  terminal.hidden = false;
  print([...message, "", text("restart")].join("\n"));
  stopped = true;
  // A click that selects the message must not take it away.
  terminal.onclick = () => getSelection().isCollapsed && location.reload();
  onkeydown = (event) => event.key === "Enter" && !event.repeat && location.reload();
}

// Fetches a damaged file anew, so that the browser's cache does not give it again at the next start.
function refetch(url) {
  fetch(url, { cache: "reload" }).catch(() => {});
}

// Downloads an archive with a progress bar. It is gzip under another name, so it is small on any server.
async function download(name) {
  const { url, size } = build.archives[name];
  const row = terminal.children.length;
  let arrived = 0;
  const count = (bytes) => {
    const blocks = Math.floor((16 * Math.min((arrived += bytes), size)) / size);
    const bar = "■".repeat(blocks).padEnd(16, "·");
    print(`${name.toUpperCase().padEnd(9)} ${bar} ${String(Math.ceil(arrived / 1024)).padStart(5)} KB`, row, true);
  };
  count(0);
  try {
    const response = await fetch(url).catch(() => {
      throw new Error(navigator.onLine ? text("no_answer") : text("offline"));
    });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const counter = new TransformStream({
      transform(chunk, next) {
        count(chunk.length);
        next.enqueue(chunk);
      },
    });
    const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    return await new Response(unpacked).arrayBuffer();
  } catch (error) {
    if (arrived) refetch(url);
    throw new Error(`${text("not_loaded")} ${url}\n${arrived ? text("damaged") : error.message}`);
  }
}

async function script(name) {
  const url = build.scripts[name];
  return import(`./${url}`).catch((error) => {
    refetch(url);
    throw new Error(`${text("not_loaded")} ${url}\n${error.message}`);
  });
}

// Starts Pyodide from our downloads. Its own would show no progress, and hang if they failed.
async function startPython() {
  const compiled = download("python").then((bytes) =>
    WebAssembly.compile(bytes).catch((error) => {
      throw new Error(`${text("too_old")}\n${error.message}`);
    }),
  );
  const [{ loadPyodide }, runtime, module, stdlib] = await Promise.all([
    script("pyodide"),
    download("runtime").then((code) => import(URL.createObjectURL(new Blob([code], { type: "text/javascript" })))),
    compiled,
    download("library"),
  ]);
  const originals = [window.fetch, WebAssembly.instantiateStreaming];
  const pyodide = await new Promise((resolve, reject) => {
    window.fetch = async () => new Response(stdlib);
    WebAssembly.instantiateStreaming = (_, imports) =>
      WebAssembly.instantiate(module, imports).then((instance) => ({ instance, module }), reject);
    loadPyodide({
      indexURL: "./",
      createPyodideModule: runtime.default,
      lockFileContents: build.lock,
      env: { LANGUAGE: document.documentElement.lang },
    }).then(resolve, reject);
  });
  [window.fetch, WebAssembly.instantiateStreaming] = originals;
  return pyodide;
}

// Our zip files are not compressed, so each file simply follows its header.
// Pyodide's `unpackArchive` does this in Python, which would take a sixth of the whole start.
function unpack(archive, FS) {
  const zip = new DataView(archive);
  for (let at = 0; zip.getUint32(at, true) === 0x04034b50; ) {
    const name = new Uint8Array(archive, at + 30, zip.getUint16(at + 26, true));
    const content = new Uint8Array(archive, name.byteOffset + name.length, zip.getUint32(at + 18, true));
    const path = `${FS.cwd()}/${new TextDecoder().decode(name)}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, content);
    at = content.byteOffset + content.length;
  }
}

// Starts Python, with the page's other archives unpacked into its working folder.
async function loadPython() {
  const others = Object.keys(build.archives).filter((name) => !["python", "runtime", "library"].includes(name));
  const [pyodide, ...archives] = await Promise.all([startPython(), ...others.map(download)]);
  print(`\n${text("starting")}`);
  await new Promise((resolve) => setTimeout(resolve));
  for (const archive of archives) unpack(archive, pyodide.FS);
  return (window.pyodide = pyodide); // for the browser's console, and for the tests
}

function showPicture() {
  terminal.hidden = !stopped;
  if (document.activeElement === document.body) canvas.focus();
  performance.mark("first frame");
  // Only now, so that its downloads do not compete with ours.
  navigator.serviceWorker?.register("service-worker.js").catch(console.warn);
}

async function start() {
  document.documentElement.lang = firstLanguage();
  clear(prompt, "");
  // A program ends when the page is left.
  onpageshow = (event) => event.persisted && location.reload();
  try {
    if (location.protocol === "file:") throw new Error(text("needs_server"));
    if (!window.WebAssembly || !window.DecompressionStream) throw new Error(text("too_old"));
    // See `packages.py`. An iPad calls itself a Mac, and a WebKit with promise integration no longer crashes.
    const { userAgent, maxTouchPoints } = navigator;
    const isIOS = /iPhone|iPad|iPod/.test(userAgent) || (/Macintosh/.test(userAgent) && maxTouchPoints > 1);
    window.avoidsWasmGC = isIOS && !WebAssembly.Suspending;
    await run();
  } catch (error) {
    stop("", text("failed"), error.message);
  }
}
