// Follows the table by long polling. Every answer is whole but for the log, so a lost one costs nothing.

const base = location.pathname.replace(/\/?$/, "/");
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export const address = (path) => base + path;

export async function send(path, body = {}) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(address(path), request).catch(() => {
    throw new Error("The table cannot be reached.");
  });
  const answer = await response.json().catch(() => ({ error: "The table gave no answer." }));
  if (answer.error) throw new Error(answer.error);
  return answer;
}

export class Connection {
  #poll = new AbortController();
  #known = {};
  asking = {}; // the designer's choice of seat, and of open cards

  constructor(onTable, onTrouble) {
    this.onTable = onTable;
    this.onTrouble = onTrouble;
  }

  ask(changes) {
    Object.assign(this.asking, changes);
    this.#known.stamp = "";
    this.#poll.abort();
  }

  async follow() {
    document.addEventListener("visibilitychange", () => this.#poll.abort());
    for (;;) {
      const { signal } = (this.#poll = new AbortController());
      const table = await this.#next(signal);
      if (table?.stamp && !signal.aborted) {
        this.#known = { stamp: table.stamp, story: table.story, since: table.since + table.events.length };
        const began = performance.now();
        this.onTable(table);
        // Resting as long as the drawing took lets quick moves arrive together, and keeps a slow device responsive.
        await pause(performance.now() - began);
      }
      // A browser has six connections to a host, so tabs out of sight do not hold one.
      if (table === null || document.hidden) {
        await Promise.race([pause(1500), new Promise((resolve) => signal.addEventListener("abort", resolve))]);
      }
    }
  }

  async #next(signal) {
    const query = new URLSearchParams({ ...this.#known, ...this.asking, wait: +!document.hidden });
    const poll = this.#poll;
    const watchdog = setTimeout(() => poll.abort(), 35_000);
    try {
      const response = await fetch(address(`state?${query}`), { signal });
      const answer = await response.json();
      this.onTrouble(answer.error);
      return answer.error ? null : answer;
    } catch {
      if (signal.aborted) return undefined;
      this.#known.stamp = "";
      this.onTrouble("The connection is lost. Trying again…");
      return null;
    } finally {
      clearTimeout(watchdog);
    }
  }
}
