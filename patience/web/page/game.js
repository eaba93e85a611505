// Hands the page over to the game. It follows `builder/page/start.js`, whose functions it uses.

async function run() {
  const opening = script("indexed_db").then(({ openIndexedDb }) => openIndexedDb());
  const [pyodide, indexedDb] = await Promise.all([loadPython(), opening]);
  // For the browser's console, and for the tests.
  window.tab = pyodide.pyimport("patience.web.tab").Tab(canvas, indexedDb, (report) => {
    clear();
    report ? stop(text("crashed"), "", report) : stop(text("ended"));
  });
  showPicture();
}

// The game reads its link only as it starts.
onhashchange = () => location.reload();
