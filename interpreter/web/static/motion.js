// Shows cards travelling between zones. It is decoration: the table is already drawn as it now stands.

import { back, face } from "./cards.js";
import { parts } from "./words.js";

const MOST_FLIGHTS = 12;

function centre(zone) {
  const found =
    document.querySelector(`[data-zone="${CSS.escape(zone)}"]`) ??
    document.querySelector(`[data-seat="${parts(zone).owner}"]`);
  const box = found?.getBoundingClientRect();
  return box && `translate(${box.left + box.width / 2 - 36}px, ${box.top + box.height / 2 - 50}px)`;
}

export function fly(events, looks) {
  if (document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const moved = events.filter((event) => event.from && event.cards?.length > 0).slice(0, MOST_FLIGHTS);
  const flights = moved.map((event) => [event.cards[0], centre(event.from), centre(event.to)]);
  const reached = new Set();
  let wave = 0;
  flights.forEach(([id, from, to], n) => {
    if (!from || !to || from === to) return;
    // Cards leave a zone only after those on their way to it have been seen to land.
    if (reached.has(from) && wave < 2) {
      reached.clear();
      wave++;
    }
    reached.add(to);
    const card = document.body.appendChild(id ? face(looks.get(id)) : back());
    card.classList.add("flying");
    card.setAttribute("aria-hidden", true);
    const frames = [
      { transform: from, opacity: 0 },
      { transform: from, opacity: 1, offset: 0.1, easing: "ease-in-out" },
      { transform: to, opacity: 1, offset: 0.75 },
      { transform: to, opacity: 0 },
    ];
    const flight = card.animate(frames, { duration: 620, delay: wave * 420 + n * 50 });
    flight.onfinish = flight.oncancel = () => card.remove();
  });
}
