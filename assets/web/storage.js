// The browser's storage, which may be full or forbidden, and this tab's seat.

const ROLL_CALL_MILLISECONDS = 150;

// What `Store` in palmsim/web/browser.py describes.
export const store = {
  read_all: (prefix) =>
    attempt("", () => {
      const items = Object.entries(localStorage).filter(([name]) => name.startsWith(prefix));
      return JSON.stringify(Object.fromEntries(items));
    }),
  write: (name, text) =>
    attempt(false, () => {
      localStorage.setItem(name, text);
      return true;
    }),
  remove: (name) => attempt(undefined, () => localStorage.removeItem(name)),
};

function attempt(otherwise, action) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

// The page's own small choices, in "localStorage" or "sessionStorage".
export const recall = (area, name) => attempt(null, () => window[area].getItem(`palmsim-${name}`));
export const remember = (area, name, value) =>
  attempt(null, () => window[area].setItem(`palmsim-${name}`, value));

export function connect(loop) {
  addEventListener("storage", ({ key, storageArea }) => {
    // Read afresh: this tab may have written the item since the event was sent.
    if (key && storageArea === localStorage) loop.tell("hear", key, localStorage.getItem(key) ?? undefined);
  });
}

/** Each open tab keeps its games under a seat: the one it had before a reload, or the lowest free. */
export async function takeSeat() {
  const sit = navigator.locks ? lock : await rollCall();
  let seat = Number(recall("sessionStorage", "seat"));
  if (!(Number.isInteger(seat) && seat > 0 && (await sit(seat)))) {
    for (seat = 1; !(await sit(seat)); ) seat += 1;
  }
  remember("sessionStorage", "seat", seat);
  return seat;
}

function lock(seat) {
  return new Promise((answer) => {
    const hold = (granted) => {
      answer(Boolean(granted));
      return granted && new Promise(() => {}); // Until the tab closes.
    };
    // Where locks are forbidden so is storage, and there is nothing to compete for.
    navigator.locks.request(`palmsim-seat-${seat}`, { ifAvailable: true }, hold).catch(() => answer(true));
  });
}

// A page served over plain HTTP has no locks, so it asks the other tabs where they sit.
async function rollCall() {
  const channel = new BroadcastChannel("palmsim-seats");
  const taken = new Set();
  let mine;
  channel.onmessage = ({ data }) => {
    if (data !== "who") taken.add(data);
    else if (mine) channel.postMessage(mine);
  };
  channel.postMessage("who");
  await new Promise((resolve) => setTimeout(resolve, ROLL_CALL_MILLISECONDS));
  return (seat) => {
    if (taken.has(seat)) return false;
    channel.postMessage((mine = seat));
    return true;
  };
}
