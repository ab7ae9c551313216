// Works out how each card looks from what its file says. It knows colour words and suits, and no game.

import { capital, spoken } from "./words.js";

const COLOURS = new Map(
  Object.entries({
    red: [4, 66, 48],
    orange: [26, 88, 54],
    yellow: [46, 90, 56],
    green: [140, 48, 36],
    blue: [212, 68, 46],
    purple: [276, 44, 50],
    pink: [335, 76, 70],
    brown: [24, 42, 36],
    black: [220, 14, 17],
    white: [40, 20, 93],
    grey: [215, 7, 52],
    gray: [215, 7, 52],
    gold: [43, 72, 50],
    silver: [215, 10, 72],
    teal: [178, 60, 33],
    violet: [268, 56, 60],
    cyan: [188, 70, 50],
    magenta: [312, 62, 50],
    indigo: [244, 46, 44],
    lime: [84, 60, 50],
  }),
);
const SUITS = new Map(
  Object.entries({
    clubs: ["♣", "black"],
    spades: ["♠", "black"],
    hearts: ["♥", "red"],
    diamonds: ["♦", "red"],
  }),
);
const SHADES = { light: 24, pale: 28, dark: -17, deep: -14 };

function colourOf(word) {
  if (typeof word !== "string") return undefined;
  const [, shade, name] = word.toLowerCase().match(/^(light|pale|dark|deep)?[_ ]?(.*)$/s);
  const found = COLOURS.get(name);
  return found && [found[0], found[1], Math.min(found[2] + (SHADES[shade] ?? 0), 84)];
}

function paint([hue, saturation, lightness]) {
  const bright = lightness + (hue > 20 && hue < 190 && saturation > 30 ? 14 : 0) > 60;
  return {
    "--colour": `hsl(${hue} ${saturation}% ${lightness}%)`,
    "--on-colour": bright ? "#1d1a14" : "#fff",
    "--deep": `hsl(${hue} ${saturation}% ${Math.min(lightness, bright ? 36 : 44)}%)`,
  };
}

/** A rosette that differs from kind to kind, so that cards without pictures can be told apart at a glance. */
function emblem(number) {
  const petals = [5, 3, 8, 4, 6, 12, 7][number % 7];
  const [waist, bulge] = [
    [12, 1.15],
    [24, 0],
    [5, 0.75],
    [30, 1.3],
    [15, 0],
  ][number % 5];
  const inner = Math.min(waist, petals * 4.5);
  const at = (radius, turn) => {
    const angle = (2 * Math.PI * turn) / petals;
    return `${(radius * Math.sin(angle)).toFixed(1)} ${(-radius * Math.cos(angle)).toFixed(1)}`;
  };
  let path = `M${at(inner, -0.5)}`;
  for (let n = 0; n < petals; n++) {
    path += bulge
      ? `Q${at(38 * bulge, n - 0.42)} ${at(46, n)}Q${at(38 * bulge, n + 0.42)} ${at(inner, n + 0.5)}`
      : `L${at(48, n)}L${at(inner, n + 0.5)}`;
  }
  const hole = [7, 0, 11][number % 3];
  return `${path}Z` + (hole ? `M0 ${-hole}a${hole} ${hole} 0 1 0 .01 0Z` : "");
}

function symbol(name, value) {
  if (value === true) return spoken(name);
  if (Array.isArray(value)) return `${spoken(name)}: ${value.map(spoken).join(", ")}`;
  return `${spoken(name)} ${spoken(value)}`;
}

/** A map from each card's id to its look. */
export function looksOf(cards) {
  const kinds = new Map();
  for (const card of cards) {
    if (!kinds.has(card.kind)) kinds.set(card.kind, { number: kinds.size, faces: 0 });
    kinds.get(card.kind).faces++;
  }
  const numbers = Object.keys(cards[0]?.attributes ?? {}).filter((name) => Number.isInteger(cards[0].attributes[name]));
  const valuesOf = (card) => Object.entries(card.attributes).filter(([, value]) => value && value.length !== 0);
  const colourIn = (card) =>
    valuesOf(card).find(([name, value]) => !card.references.includes(name) && colourOf(value))?.[1];
  // Where colour is part of the game, a card without one must not seem to have one.
  const plain = cards.some(colourIn) && [38, 16, 42];
  const looks = cards.map((card, order) => {
    const kind = kinds.get(card.kind);
    const [values, colour] = [valuesOf(card), colourIn(card)];
    const suit = [card.kind, ...values.map(([, value]) => value)].find((word) => SUITS.has(word));
    const index =
      card.marks.find((mark) => /^(-?\d{1,3}|.{1,2})$/.test(mark) && mark !== colour) ??
      (numbers.length === 1 && !suit ? String(card.attributes[numbers[0]]) : "");
    const rest = values.filter(([, value]) => value !== colour && value !== suit && String(value) !== index);
    const minor = ([name, value]) => Array.isArray(value) || card.references.includes(name);
    const brief = ([name, value]) =>
      typeof value === "string" && value.length > 2 ? spoken(value) : symbol(name, value);
    const spread = kinds.size === 1 ? (order / cards.length) * 300 : kind.number * 137.5;
    const glyph = suit ? `${SUITS.get(suit)[0]}\ufe0e` : "";
    const name = capital(card.name);
    const numbered = index !== "" && (card.kind === suit || kinds.size === 1 || kind.faces > 8);
    const marks = card.marks.filter((mark) => mark !== colour && mark !== suit).map(spoken);
    return {
      ...card,
      order,
      name,
      index,
      glyph,
      numbered,
      title: [name, ...marks, glyph, card.marks.includes(colour) ? `(${spoken(colour)})` : ""]
        .filter(Boolean)
        .join(" "),
      variesInColour: card.marks.includes(colour),
      short: numbered && (suit || kinds.size === 1) ? index + glyph : [name, ...marks, glyph].join(" ").trim(),
      colour: colour ? spoken(colour) : "",
      paint: paint(colourOf(colour ?? SUITS.get(suit)?.[1] ?? card.kind) ?? (plain || [(205 + spread) % 360, 46, 40])),
      emblem: emblem(kind.number),
      symbols: [...rest.filter((entry) => !minor(entry)).map(brief), ...printed(card)],
      details: rest.filter(minor).map((entry) => symbol(...entry)),
    };
  });
  return new Map(looks.map((look) => [look.id, look]));
}

const printed = (card) =>
  Object.entries(card.printed)
    .filter(([, value]) => value)
    .map((entry) => symbol(...entry));
