// Follows the table over a WebSocket, or by long polling where none gets through.
// Every message is whole but for the log, so a lost one costs nothing.

const base = location.pathname.replace(/\/?$/, "/");
const SILENCE = 35_000; // The table says something at least every 25 seconds.
const LOST = "The connection is lost. Trying again…";

export const address = (path) => base + path;

async function request(path, options) {
  const response = await fetch(address(path), options).catch(() => {
    throw new Error("The table cannot be reached.");
  });
  const answer = await response.json().catch(() => ({ error: "The table gave no answer." }));
  if (answer.error) throw Object.assign(new Error(answer.error), { refused: response.status < 500 });
  return answer;
}

export const get = (path, query = {}, signal) => request(`${path}?${new URLSearchParams(query)}`, { signal });

export const send = (path, body = {}) =>
  request(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

function pause(milliseconds, signal) {
  return new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    signal?.addEventListener("abort", resolve);
  });
}

export class Connection {
  #attempt = new AbortController();
  #known = {};
  #waiting = null; // what has come since the page was last told
  #resting = false;
  asking = {}; // the designer's choice of seat, and of open cards

  constructor(onTable, onTrouble) {
    this.onTable = onTable;
    this.onTrouble = onTrouble;
  }

  ask(changes) {
    this.asking = Object.fromEntries(Object.entries({ ...this.asking, ...changes }).filter(([, v]) => v !== null));
    this.#attempt.abort();
  }

  async follow() {
    const afresh = () => this.#attempt.abort();
    // A phone that wakes may hold a socket that is long dead.
    document.addEventListener("visibilitychange", () => document.hidden || afresh());
    addEventListener("online", afresh);
    addEventListener("offline", afresh);
    for (let failures = 0; ;) {
      const { signal } = (this.#attempt = new AbortController());
      this.#known.stamp = "";
      const worked = await this.#listen(signal);
      if (signal.aborted) continue;
      // If plain requests are answered and sockets twice are not, something on the way stops sockets.
      failures = !worked && (await this.#poll(signal, false)) ? failures + 1 : 0;
      while (failures > 1 && (await this.#poll(signal, !document.hidden))) {
        if (document.hidden) await pause(1500, signal); // A browser has only six connections to a host.
      }
      await pause(worked || failures === 1 ? 200 : 1500, signal);
    }
  }

  /** Resolves when the socket has closed, with whether it ever showed the table. */
  #listen(signal) {
    const url = new URL(address(`live?${new URLSearchParams({ ...this.#known, ...this.asking })}`), location);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    return new Promise((resolve) => {
      let worked = false;
      const end = () => {
        clearTimeout(watchdog);
        socket.onmessage = socket.onclose = null;
        socket.close();
        resolve(worked);
      };
      let watchdog = setTimeout(end, 5000);
      socket.onmessage = ({ data }) => {
        clearTimeout(watchdog);
        watchdog = setTimeout(end, SILENCE);
        const message = JSON.parse(data);
        worked ||= !message.error;
        this.#take(message);
      };
      socket.onclose = end;
      signal.addEventListener("abort", end);
    });
  }

  async #poll(signal, wait) {
    const attempt = this.#attempt;
    const watchdog = setTimeout(() => attempt.abort(), SILENCE);
    try {
      this.#take(await get("state", { ...this.#known, ...this.asking, wait: +wait }, signal));
      return true;
    } catch (error) {
      if (!signal.aborted) this.onTrouble(error.refused ? error.message : LOST);
      return false;
    } finally {
      clearTimeout(watchdog);
    }
  }

  #take(table) {
    this.onTrouble(table.error);
    if (!table.stamp) return;
    this.#known = { stamp: table.stamp, story: table.story, since: table.since + table.events.length };
    const earlier = !table.cards && this.#waiting;
    this.#waiting = earlier
      ? { ...earlier, ...table, since: earlier.since, events: [...earlier.events, ...table.events] }
      : table;
    this.#deliver();
  }

  /** Resting as long as the drawing took lets quick moves arrive together, and keeps a slow device responsive. */
  async #deliver() {
    while (this.#waiting && !this.#resting) {
      const [table, began] = [this.#waiting, performance.now()];
      this.#waiting = null;
      this.onTable(table);
      this.#resting = true;
      await pause(performance.now() - began);
      this.#resting = false;
    }
  }
}
