// Snapshots of the database in IndexedDB, each under a key of its own. `tab_store.py` says how they are used.

const NAME = "patience-dos";
const STORE = "copies";
const TENTHS_OF_A_SECOND_TO_OPEN = 100;

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = (event) => {
      event.preventDefault(); // or the transaction's other requests would be aborted
      reject(request.error);
    };
  });

// Counts short pauses, so that time in which the page itself is busy does not count against the storage.
async function timeout() {
  for (let tenths = 0; tenths < TENTHS_OF_A_SECOND_TO_OPEN; tenths++) {
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}

// Resolves to nothing where the browser denies storage, or never answers.
export function openIndexedDb() {
  return Promise.race([new IndexedDb().open(), timeout()]).catch(() => undefined);
}

class IndexedDb {
  unreadable = []; // the keys of records that could not be read at the last try
  #database;
  #tabs = new BroadcastChannel(NAME);
  #known = new Set();
  #snapshots;
  #onSnapshots;
  #onSaved;

  async open() {
    await this.#connect();
    this.#snapshots = await this.#newSnapshots();
    return this;
  }

  takeSnapshots() {
    return this.#snapshots.splice(0);
  }

  // `onSnapshots(records)` runs when another tab has put some, and `onSaved(key, kept)` when our put has ended.
  watch(onSnapshots, onSaved) {
    [this.#onSnapshots, this.#onSaved] = [onSnapshots, onSaved];
    this.#tabs.onmessage = document.onvisibilitychange = () => this.#checkOtherTabs();
    this.#checkOtherTabs();
  }

  // The old snapshots are deleted only afterwards: as a page closes, WebKit may drop a put and commit the rest.
  async put(key, bytes, replaced) {
    this.#known.add(key);
    const kept = await this.#retried(() => this.#put({ key, bytes, replaced })).catch(() => false);
    this.#onSaved(key, kept);
    if (!kept) return;
    this.#tabs.postMessage(key);
    this.#retried(async () => this.#remove(replaced)).catch(console.warn);
  }

  persist() {
    navigator.storage?.persist?.().catch(console.warn);
  }

  async #connect() {
    const request = indexedDB.open(NAME, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "key" });
    this.#database = await outcome(request);
  }

  // Safari closes the connection of a tab in the background, so whatever fails is tried on a new one.
  #retried(work) {
    return work().catch(() => this.#connect().then(work));
  }

  // Commits without waiting for the browser, so it goes through even if the tab closes right now.
  // "strict" completes only once the record is on the disk, so that a power cut cannot lose it and the old ones.
  #put(record) {
    return new Promise((resolve, reject) => {
      const transaction = this.#database.transaction(STORE, "readwrite", { durability: "strict" });
      const request = transaction.objectStore(STORE).put(record);
      transaction.onabort = reject;
      transaction.oncomplete = () => resolve(request.result === record.key);
      transaction.commit();
    });
  }

  #remove(keys) {
    if (!keys.length) return;
    const transaction = this.#database.transaction(STORE, "readwrite");
    for (const key of keys) transaction.objectStore(STORE).delete(key);
    transaction.commit();
  }

  // Reads the records that are new to this tab, and deletes those that a closed tab replaced but left behind.
  async #newSnapshots() {
    const store = this.#database.transaction(STORE).objectStore(STORE);
    const keys = (await outcome(store.getAllKeys())).filter((key) => !this.#known.has(key));
    const reads = await Promise.allSettled(keys.map((key) => outcome(store.get(key))));
    const records = reads.map(({ value }) => value).filter((record) => record?.bytes);
    const replaced = records.flatMap((record) => record.replaced ?? []);
    for (const { key } of records) this.#known.add(key);
    this.unreadable = keys.filter((key) => !this.#known.has(key) && !replaced.includes(key));
    this.#remove(replaced);
    return records.filter(({ key }) => !replaced.includes(key));
  }

  // A hidden page may be frozen before the answer comes, and in WebKit that locks out all other pages.
  #checkOtherTabs() {
    if (!document.hidden) this.#retried(() => this.#newSnapshots()).then(this.#onSnapshots, console.warn);
  }
}
