// Who sits where: names and stand-ins for everyone, and for the host the links and the invitation.

import { address, send } from "./connection.js";
import { button, byId, copyButton, form, h, openDialog, select } from "./dom.js";
import { trying } from "./notices.js";
import { seatName, seatTag } from "./words.js";

const TITLE = "Seats";
let chosenAddress;
let drawn;

export const standIn = (seat, on) => trying(() => send("stand-in", { seat, on }));

/** Who has a seat, in a few words. */
export function occupant(seat, { seats, people }) {
  const { free, present, stand_in, host } = people[seat];
  if (seats[seat] !== "person") return `${seats[seat]} bot`;
  return stand_in ? "a bot stands in" : free ? "free seat" : !present ? "away" : host ? "host" : "here";
}

function linkField(url, name) {
  const field = h("input", { readonly: true, value: url, "aria-label": name });
  return [field, copyButton(field)];
}

function invitation(page, site, sites) {
  const { designer, people } = page.table;
  const choose = ({ target }) => {
    chosenAddress = target.value;
    showSeats(page);
  };
  const free = people.filter((person) => person.free).length;
  const query = new URLSearchParams({ address: site, for: designer.invitation });
  return h(
    ".invitation",
    {},
    h("img", { src: address(`qr?${query}`), alt: "The invitation as a QR code" }),
    h(
      "div",
      {},
      h("h3", {}, "Invite friends"),
      h(
        "p",
        {},
        "Whoever opens this link picks a free seat and a name. ",
        free === 0 && "No seat is free: choose “a friend” for one below.",
      ),
      h(".line", {}, linkField(site + designer.invitation, "Invitation")),
      sites.length > 1 &&
        h(
          "label.line",
          {},
          "Address",
          select(
            "Address",
            sites.map((each) => [each, each]),
            site,
            choose,
          ),
        ),
      /^http:\/\/(127\.|localhost|\[::1])/.test(site) &&
        h("p.faint", {}, "These links work on this computer only: start with --host 0.0.0.0 to invite other devices."),
      button(
        "Revoke it, and make another",
        trying(() => send("invitation")),
      ),
    ),
  );
}

function hostControls(seat, { seats, people, designer }, site) {
  const bots = [...new Set([...designer.bots, seats[seat]])].filter((name) => name !== "person");
  const options = [["host", "me"], ["friend", "a friend"], ...bots.map((name) => [name, `${name} bot`])];
  const current = people[seat].host ? "host" : seats[seat] === "person" ? "friend" : seats[seat];
  const change = trying(({ target }) => send("seat", { seat, occupant: target.value }));
  const isTaken = current === "friend" && !people[seat].free;
  return [
    select(`Who plays ${seatName(seat)}`, options, current, change),
    designer.links[seat] && linkField(site + designer.links[seat], `Link for ${seatName(seat)}`),
    isTaken &&
      button(
        "Free the seat",
        trying(() => send("vacate", { seat })),
        { title: "Its link stops working" },
      ),
  ];
}

function seatLine(seat, table, site) {
  const { seats, people, designer, view } = table;
  const { stand_in, present, free } = people[seat];
  const isOwn = seat === (designer ? designer.seat : view.seat);
  const mayChange = seats[seat] === "person" && (designer || isOwn || (view.seat !== null && !present && !stand_in));
  return h(
    ".line.seat-line",
    {},
    seatTag(seat),
    h("span.who", {}, isOwn && !stand_in ? "you" : occupant(seat, table)),
    designer && hostControls(seat, table, site),
    mayChange &&
      (stand_in || !free) &&
      button(stand_in ? "End the stand-in" : "Let a bot stand in", standIn(seat, !stand_in)),
  );
}

const signature = ({ seats, people, designer }) =>
  JSON.stringify([seats, people, designer?.links, designer?.invitation]);

export function showSeats(page) {
  const { table } = page;
  const { designer, people, view } = table;
  const own = designer ? designer.seat : view.seat;
  const typed = byId("dialog").open && byId("dialog").querySelector("[name=name]");
  const name = typed || h("input", { name: "name", value: people[own]?.name, maxlength: 24, autocomplete: "nickname" });
  const focused = document.activeElement;
  const isLocal = /^(127\.|localhost$|\[::1])/.test(location.hostname);
  const sites = designer && [
    ...new Set(isLocal ? [...designer.addresses, location.origin] : [location.origin, ...designer.addresses]),
  ];
  const site = sites && (sites.includes(chosenAddress) ? chosenAddress : sites[0]);
  drawn = signature(table);
  openDialog(
    TITLE,
    designer && invitation(page, site, sites),
    own !== null &&
      form(
        trying(() => send("name", { name: name.value })),
        h(".line", {}, h("label", {}, "Your name ", name), h("button", {}, "Set")),
      ),
    people.map((_, seat) => seatLine(seat, table, site)),
    designer && [
      h(".line", {}, "Onlookers", linkField(site + designer.onlooker, "Link for onlookers")),
      h(
        "p.faint",
        {},
        "A seat's link shows that seat's cards and nothing else. This page's address can show everything: keep it to yourself.",
      ),
    ],
  );
  (focused === name
    ? name
    : focused.dataset.key && byId("dialog").querySelector(`[data-key="${CSS.escape(focused.dataset.key)}"]`)
  )?.focus();
}

/** Keeps the dialog true as people come and go. */
export function refreshSeats(page) {
  const dialog = byId("dialog");
  if (dialog.open && dialog.querySelector(".seat-line") && drawn !== signature(page.table)) showSeats(page);
}
