// Hands the page over to the game. It follows `builder/page/start.js`, whose functions it uses.

async function run() {
  const [pyodide, shelf] = await Promise.all([loadPython(), script("shelf").then(({ openShelf }) => openShelf())]);
  // For the browser's console, and for the tests.
  window.tab = pyodide.pyimport("patience.web.tab").Tab(canvas, shelf, (report) => {
    clear();
    report ? stop(text("crashed"), "", report) : stop(text("ended"));
  });
  showPicture();
}

// The game reads its link only as it starts.
onhashchange = () => location.reload();
