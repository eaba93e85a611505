// Copies of the database in IndexedDB, each under a key of its own. `shelved.py` says how they are used.

const NAME = "patience-dos";
const TENTHS_OF_A_SECOND_TO_OPEN = 100;

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

// It counts short pauses, since the time for which the page itself is busy says nothing about the storage.
async function timeout() {
  for (let tenths = 0; tenths < TENTHS_OF_A_SECOND_TO_OPEN; tenths++) {
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}

// Nothing where the browser denies storage, or never answers.
export function openShelf() {
  return Promise.race([new Shelf().open(), timeout()]).catch(() => undefined);
}

class Shelf {
  #database;
  #tabs = new BroadcastChannel(NAME);
  #known = new Set();
  #copies;
  #see;
  #hear;

  async open() {
    await this.#connect();
    this.#copies = await this.#newCopies();
    return this;
  }

  takeCopies() {
    return this.#copies.splice(0);
  }

  // `see(copies)` runs when another tab has put some, and `hear(key, kept)` when one of our puts has ended.
  watch(see, hear) {
    [this.#see, this.#hear] = [see, hear];
    this.#tabs.onmessage = document.onvisibilitychange = () => this.#look();
    this.#look();
  }

  // The old copies go only afterwards: as a page closes, WebKit may drop a put and commit the rest.
  async put(key, bytes, replaced) {
    this.#known.add(key);
    const kept = await this.#connected(() => this.#put({ key, bytes, replaced })).catch(() => false);
    this.#hear(key, kept);
    if (!kept) return;
    this.#tabs.postMessage(key);
    this.#connected(async () => this.#remove(replaced)).catch(console.warn);
  }

  persist() {
    navigator.storage?.persist?.().catch(console.warn);
  }

  async #connect() {
    const request = indexedDB.open(NAME, 1);
    request.onupgradeneeded = () => request.result.createObjectStore("copies", { keyPath: "key" });
    this.#database = await outcome(request);
  }

  // Safari closes the connection of a tab in the background, so whatever fails is tried on a new one.
  #connected(work) {
    return work().catch(() => this.#connect().then(work));
  }

  // It needs no answer from the browser, so it goes through even if the tab closes right now.
  #put(record) {
    return new Promise((resolve, reject) => {
      const transaction = this.#database.transaction("copies", "readwrite");
      const request = transaction.objectStore("copies").put(record);
      transaction.onabort = reject;
      transaction.oncomplete = () => resolve(request.result === record.key);
      transaction.commit();
    });
  }

  #remove(keys) {
    if (!keys.length) return;
    const transaction = this.#database.transaction("copies", "readwrite");
    for (const key of keys) transaction.objectStore("copies").delete(key);
    transaction.commit();
  }

  // It also removes what a closed tab has replaced, but left behind.
  async #newCopies() {
    const copies = this.#database.transaction("copies").objectStore("copies");
    const keys = (await outcome(copies.getAllKeys())).filter((key) => !this.#known.has(key));
    const records = await Promise.all(keys.map((key) => outcome(copies.get(key))));
    const replaced = records.flatMap((record) => record.replaced ?? []);
    for (const key of keys) this.#known.add(key);
    this.#remove(replaced);
    return records.filter(({ key }) => !replaced.includes(key));
  }

  // A hidden page may be frozen before the answer comes, and in WebKit that locks out all other pages.
  #look() {
    if (!document.hidden) this.#connected(() => this.#newCopies()).then(this.#see, console.warn);
  }
}
