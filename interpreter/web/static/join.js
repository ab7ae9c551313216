// The invitation: pick a name and a free seat.

import { get, send } from "./connection.js";
import { button, byId, fill, h, memory } from "./dom.js";
import { occupant } from "./seats.js";
import { nameSeats, seatTag } from "./words.js";

const OWN_LINK = `link ${location.pathname}`;
let drawn;
let trouble = false;

async function sit(seat) {
  const name = byId("name").value;
  try {
    const { link } = await send("sit", { seat, name });
    memory.set(OWN_LINK, link);
    memory.set("name", name);
    location.assign(link);
  } catch (error) {
    fill(byId("wrong"), error.message);
    byId("name").focus();
  }
}

function draw(table, own) {
  const line = ({ free }, seat) =>
    h(
      ".line",
      {},
      seatTag(seat),
      h("span.who", {}, occupant(seat, table)),
      free && button("Sit here", () => sit(seat), { class: "gold", "aria-label": `Take seat ${seat + 1}` }),
    );
  const isFull = !table.people.some(({ free }) => free);
  nameSeats(table.people);
  document.title = table.game;
  fill(byId("title"), table.game);
  fill(byId("about"), table.about);
  byId("naming").hidden = isFull;
  fill(
    byId("seats"),
    own && h("a.gold", { href: own }, "Back to your seat"),
    table.people.map(line),
    isFull && !own && h("p", {}, "No seat is free. The host can free one, or give you its link."),
    h("a", { href: table.onlooker }, "Just watch"),
  );
}

byId("name").value = memory.get("name") ?? "";
const remembered = memory.get(OWN_LINK);
const own = remembered && (await fetch(remembered).catch(() => null))?.ok && remembered;
for (;;) {
  try {
    const table = await get("seats");
    if (trouble) fill(byId("wrong"));
    if (drawn !== JSON.stringify(table)) draw(table, own);
    [drawn, trouble] = [JSON.stringify(table), false];
  } catch (error) {
    fill(byId("wrong"), error.message);
    trouble = true;
  }
  await new Promise((resolve) => setTimeout(resolve, 1500));
}
