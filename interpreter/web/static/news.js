// Turns what the table says apart from the game into notices.

import { send } from "./connection.js";
import { button } from "./dom.js";
import { notify, trying } from "./notices.js";
import { showSeats } from "./seats.js";
import { returnTo, showAllCards } from "./tools.js";
import { tagged } from "./words.js";

function tellDesigner(page, before) {
  const { problem, warnings, doubts, news } = page.table.designer;
  const hidden = problem && !problem.text;
  notify("problem", hidden ? "The details could give cards away." : problem?.text, {
    title: problem?.title,
    id: problem && `${problem.number} ${hidden}`,
    actions: hidden && button("Show them, with all cards", () => showAllCards(page)),
  });
  notify("warning", warnings, { title: doubts ? "The deck may be wrong:" : "The rules work, but look at this:" });
  if (before && news && news.number !== before.designer.news?.number) {
    const actions = news.line && button("Go back to it", returnTo(news.line));
    notify("news", `${news.text} ${news.secret}`, { seconds: news.lasting ? 600 : 5, actions });
  }
  const choices = [
    button("Seats", () => showSeats(page)),
    button(
      "Play on",
      trying(() => send("unpause")),
    ),
  ];
  const why = "This recording does not say who sat where, so the bots wait until you have checked the seats.";
  notify("paused", page.table.paused && why, { actions: choices });
}

function tellGuest({ announcements, host_looking, benched }, before) {
  const heard = before ? (before.announcements.at(-1)?.number ?? -1) : Infinity;
  for (const { number, text, lasting } of announcements) {
    if (number > heard) notify(lasting ? "told" : "heard", tagged(text), { seconds: lasting ? 600 : 6 });
  }
  notify("looking", host_looking && "The host can see hidden cards right now.");
  notify("benched", benched && "This game has too few seats for yours, so you are watching. Your link stays good.");
}

export const tell = (page, before) =>
  page.table.designer ? tellDesigner(page, before) : tellGuest(page.table, before);
