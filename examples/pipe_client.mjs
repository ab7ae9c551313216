// A Node.js client for `rules-run pipe`. Run it to play a game at random: node examples/pipe_client.mjs [GAME]
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

export function connect(command = "rules-run", args = ["pipe"]) {
  const child = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"] });
  const waiting = []; // replies come in the order of their requests
  let ended = null;
  const end = (error) => {
    ended ??= error;
    for (const { reject } of waiting.splice(0)) reject(ended);
  };
  child.on("error", end);
  child.on("close", () => end(new Error("rules-run pipe has ended")));
  child.stdin.on("error", end);
  createInterface({ input: child.stdout }).on("line", (line) => {
    const reply = JSON.parse(line);
    const { resolve, reject } = waiting.shift();
    if (reply.ok) resolve(reply.result);
    else reject(Object.assign(new Error(reply.error.message), reply.error));
  });
  const send = (line) =>
    new Promise((resolve, reject) => {
      if (ended) return reject(ended);
      waiting.push({ resolve, reject });
      child.stdin.write(line + "\n");
    });
  return { send, ask: (op, fields) => send(JSON.stringify({ op, ...fields })), close: () => child.stdin.end() };
}

if (process.argv[1] && import.meta.url === pathToFileURL(process.argv[1]).href) {
  const { ask, close } = connect();
  let status = await ask("start", { game: process.argv[2] ?? "kuhn" });
  const { state } = status;
  while (!status.over) {
    const [player] = status.waiting;
    const { moves } = await ask("moves", { state, player });
    status = await ask("play", { state, player, move: moves[Math.floor(Math.random() * moves.length)] });
  }
  const { events } = await ask("events", { state, player: 0 });
  for (const event of events) if (!event.minor) console.log(event.sentence);
  close();
}
