// The handheld's entries in IndexedDB. palmsim/web/storage.py decides what is saved, and when.
// Entries cross to Python and back as one JSON text of rows: [group, key, text or null].

const FORMAT = 2;
const ENTRIES = "entries"; // Each is under [group, key].
const OWNER = "owner"; // It lies among them, so clearing them does not go unnoticed.
const OLD_PREFIX = "palmsim/1/";
const PARTING = "palmsim/2/parting";
const AREAS = ["localStorage", "sessionStorage"]; // Format 1's items may have filled the first.

const channel = new BroadcastChannel("palmsim");
let connection; // A promise.
let token; // This tab's, unless it has been displaced.
let owner; // The token that was last seen stored. It is another's until this tab's claim is saved.
let tell = () => {};

export function connect(loop) {
  tell = (...call) => loop.tell(...call);
  channel.onmessage = check;
  addEventListener("focus", check);
  addEventListener("blur", check);
}

// The last part of what palmsim/web/browser.py describes.
export const table = {
  reclaim: () => void take().then((found) => tell("reclaimed", found)),
  save(rows, durable) {
    save(JSON.parse(rows), durable).then((failure) => tell("saved", failure));
  },
  // A browser abandons a closing page's transactions, so the next owner finishes them.
  leave(rows) {
    const parting = JSON.stringify({ owners: [owner, token], rows: JSON.parse(rows) });
    const put = (area) => {
      window[area].setItem(PARTING, parting);
      return true;
    };
    AREAS.some((area) => attempt(false, () => put(area)));
  },
  persist: () => void navigator.storage?.persist?.().catch(console.warn),
};

/** Takes the handheld from whoever has it. Returns a `Found` of palmsim/web/storage.py, in JSON. */
export async function take() {
  const found = { rows: null, unstored: [], old: {}, failure: "" };
  [token, owner] = [crypto.getRandomValues(new Uint32Array(4)).join("-"), undefined];
  try {
    await transact("readwrite", false, async (entries, stored) => {
      owner = stored;
      const all = IDBKeyRange.lowerBound([]); // Arrays sort after OWNER.
      const requests = [entries.getAllKeys(all), entries.getAll(all)];
      const [places, texts] = await Promise.all(requests.map(result));
      found.rows = places.map((place, index) => [...place, texts[index]]);
      if (stored) found.unstored = partingRows(stored);
      else if (!places.length) found.old = oldItems();
      // Old items are migrated by the first save, which makes the claim too.
      if (!Object.keys(found.old).length) write(entries, found.unstored);
    });
    if (!Object.keys(found.old).length) claimed();
    [found.rows, found.unstored] = [found.rows.concat(found.unstored), []];
  } catch (error) {
    // Storage that is too full for a claim can still be read, and each save tries again.
    if (!found.rows) {
      [found.failure, token] = [error.name, undefined];
      if (error.name !== "VersionError") found.old = oldItems();
    }
  }
  return JSON.stringify(found);
}

/** Returns the name of the failure, or nothing. */
async function save(rows, durable) {
  try {
    await transact("readwrite", durable, (entries, stored) => {
      if (!token) throw new DOMException("This tab is paused", "Displaced");
      checkOwner(stored);
      write(entries, rows);
    });
    claimed();
    return "";
  } catch (error) {
    return nameOf(error);
  }
}

function write(entries, rows) {
  for (const [group, key, text] of rows) {
    if (text === null) entries.delete([group, key]);
    else entries.put(text, [group, key]);
  }
  if (owner !== token) entries.put(token, OWNER);
}

function claimed() {
  if (owner === token) return;
  owner = token;
  channel.postMessage("claimed");
  for (const area of AREAS) attempt(null, () => window[area].removeItem(PARTING));
}

function checkOwner(stored) {
  if (stored === owner || stored === token) return;
  if (stored) throw new DOMException("Another tab has the handheld", "Displaced");
  owner = undefined;
  throw new DOMException("The entries are gone", "Erased");
}

/** Finds out now what the next save would. */
async function check() {
  const asked = token; // It may have changed by the time that the answer comes.
  if (!asked) return;
  try {
    await transact("readonly", false, (_, stored) => token === asked && checkOwner(stored));
  } catch (error) {
    if (token === asked) tell("checked", nameOf(error));
  }
}

function nameOf(error) {
  if (error.name !== "Displaced" && error.name !== "VersionError") return error.name;
  token = undefined;
  return "Displaced"; // A newer palmsim's tab takes the handheld by changing the version.
}

/** One transaction, whole or not at all. The work is given the entries and their owner. */
async function transact(mode, durable, work) {
  connection ??= open().catch((error) => {
    connection = undefined;
    throw error;
  });
  const database = await connection;
  const durability = durable ? "strict" : "relaxed";
  const transaction = database.transaction(ENTRIES, mode, { durability });
  const ended = new Promise((resolve) => (transaction.oncomplete = transaction.onabort = resolve));
  try {
    const entries = transaction.objectStore(ENTRIES);
    await work(entries, await result(entries.get(OWNER)));
  } catch (error) {
    attempt(null, () => transaction.abort()); // It may have ended already.
    throw error;
  }
  if ((await ended).type === "abort") throw transaction.error ?? new DOMException("", "AbortError");
}

async function open() {
  const request = indexedDB.open("palmsim", FORMAT);
  request.onupgradeneeded = () => request.result.createObjectStore(ENTRIES);
  const database = await result(request);
  database.onclose = database.onversionchange = () => {
    database.close();
    connection = undefined;
    check();
  };
  return database;
}

function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** What that owner had not yet saved when its page closed. */
function partingRows(stored) {
  const read = (area) => {
    const { owners, rows } = JSON.parse(window[area].getItem(PARTING));
    return owners.includes(stored) ? rows : [];
  };
  return AREAS.flatMap((area) => attempt([], () => read(area)));
}

function oldItems() {
  const items = attempt([], () => Object.entries(localStorage));
  return Object.fromEntries(items.filter(([name]) => name.startsWith(OLD_PREFIX)));
}

/** For what a browser may forbid. */
export function attempt(otherwise, action) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}
