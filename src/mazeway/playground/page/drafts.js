// Drawings kept in the browser. A tab writes only to the draft whose lock it holds, so two tabs
// never overwrite each other's work.

/** A summary is small, so that listing the drafts need not read every maze. */
const STORES = ["summaries", "contents"];
const THIS_TAB = "mazeway-draft";

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let connection = null;

async function transaction(mode) {
  connection ??= result(
    Object.assign(indexedDB.open("mazeway", 1), {
      onupgradeneeded: ({ target }) => STORES.map((name) => target.result.createObjectStore(name)),
    }),
  );
  return (await connection).transaction(STORES, mode);
}

const read = async (store, query) => result(query((await transaction()).objectStore(store)));

/** `change` gets the two stores. Either all of it is written or none. */
async function write(change) {
  const writing = await transaction("readwrite");
  change(...STORES.map((name) => writing.objectStore(name)));
  writing.commit();
  await new Promise((resolve, reject) => {
    writing.oncomplete = resolve;
    writing.onabort = () => reject(writing.error);
  });
}

export class Drafts {
  /** The draft that this tab writes to. A new one is made at the first `keep` without one. */
  #id = null;
  #unlock = null;
  /** The draft that this tab shows. Until the first change, that may be another tab's. */
  #shown = null;

  /** The summaries of the drafts that no tab has open, the latest first. */
  async closed() {
    const summaries = await read("summaries", (store) => store.getAll());
    const open = (await navigator.locks.query()).held.map(({ name }) => name);
    return summaries.filter(({ id }) => !open.includes(id)).sort((a, b) => b.time - a.time);
  }

  /** After a reload, this tab's draft; in a new tab, the latest closed one from this opening. */
  async resume(opening) {
    const own = JSON.parse(sessionStorage.getItem(THIS_TAB));
    if (own?.opening === opening) return own.id && this.take(own.id);
    const latest = (await this.closed()).find((summary) => summary.opening === opening);
    return latest && this.take(latest.id);
  }

  /** A draft's contents. If another tab has it open, this tab goes on with a copy. */
  async take(id) {
    const contents = await read("contents", (store) => store.get(id));
    if (contents) await this.#lock(id);
    return contents;
  }

  /** Leave the present draft as it is. */
  leave() {
    this.#unlock?.();
    this.#id = this.#unlock = this.#shown = null;
  }

  /** Note for a reload which draft this tab has, or that it has none. */
  remember(opening) {
    sessionStorage.setItem(THIS_TAB, JSON.stringify({ opening, id: this.#shown }));
  }

  async keep(summary, contents) {
    if (!this.#id) await this.#lock(crypto.randomUUID());
    const id = this.#id;
    this.remember(summary.opening);
    await write((summaries, drawings) => {
      summaries.put({ ...summary, id, time: Date.now() }, id);
      drawings.put(contents, id);
    });
  }

  remove(id) {
    return write((...stores) => stores.forEach((store) => store.delete(id)));
  }

  /** The browser lets go of a lock when its tab closes. */
  #lock(id) {
    this.leave();
    this.#shown = id;
    return new Promise((settled) => {
      navigator.locks.request(id, { ifAvailable: true }, (lock) => {
        if (lock) this.#id = id;
        settled();
        return lock && new Promise((unlock) => (this.#unlock = unlock));
      });
    });
  }
}
