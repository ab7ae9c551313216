// Drives a real `rules-run pipe` through the example client. The arguments are the command that starts it.
import assert from "node:assert/strict";
import { connect } from "../../examples/pipe_client.mjs";

const { ask, send, close } = connect(process.argv[2], process.argv.slice(3));

async function finish(status) {
  const { state } = status;
  while (!status.over) {
    const player = status.waiting.at(-1);
    const { moves } = await ask("moves", { state, player });
    status = await ask("play", { state, player, move: moves[0] });
  }
  return status.result;
}

async function game(name, seed) {
  const { state, waiting } = await ask("start", { game: name, seed });
  const view = await ask("view", { state, player: waiting[0] });
  await assert.rejects(send("{not json"), { type: "bad_request" });
  await assert.rejects(ask("play", { state, player: waiting[0], move: "tänze 🂡" }), { type: "illegal_move" });
  const status = await ask("play", { state, player: waiting[0], move: view.decision.moves[0].text });
  const { save } = await ask("save", { state });
  const restored = await ask("restore", { save: JSON.stringify(JSON.parse(save)) });
  const [result, again] = await Promise.all([finish(status), finish(restored)]);
  assert.deepEqual(again, result);
  const { events } = await ask("events", { state, player: 0 });
  assert.deepEqual(events.at(-1).winners, result.winners);
  return result;
}

const results = await Promise.all([game("kuhn", 1), game("hearts", "18446744073709551615"), game("goofspiel", 3)]);
console.log(JSON.stringify(results));
close();
