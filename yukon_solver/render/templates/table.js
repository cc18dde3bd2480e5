"use strict";

const RANK_NAMES = ["", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];

// For each rank, the heights of its pips: those in the two side files, then those in the middle.
const PIPS = {
  2: [[], [44, 100]], 3: [[], [44, 72, 100]], 4: [[44, 100], []], 5: [[44, 100], [72]],
  6: [[44, 72, 100], []], 7: [[44, 72, 100], [58]], 8: [[44, 72, 100], [58, 86]],
  9: [[42, 62, 82, 102], [72]], 10: [[42, 62, 82, 102], [52, 92]],
};

function spade(x, y, size) {
  return `<use href="#spade" x="${x - size / 2}" y="${y - size / 2}" width="${size}" height="${size}"/>`;
}

function face(rank) {
  if (rank === 1) return spade(45, 72, 50);
  if (rank > 10) {
    return `<rect class="court" x="12" y="36" width="66" height="80" rx="4"/>
      <use class="crown" href="#court-${rank}" x="27" y="43" width="36" height="22"/>
      <text x="45" y="104" font-size="42" text-anchor="middle">${RANK_NAMES[rank]}</text>`;
  }
  const [sides, middle] = PIPS[rank];
  const pairs = sides.map((y) => spade(24, y + 6, 18) + spade(66, y + 6, 18));
  return [...pairs, ...middle.map((y) => spade(45, y + 6, 18))].join("");
}

function element(tag, className, parent, text = "") {
  const made = Object.assign(document.createElement(tag), { className, textContent: text });
  return parent.appendChild(made);
}

const COLUMNS = 7;
const PILES = 11;
const TALLNESS = 1.4;
const LEAST_STRIP = 18; // pixels of a covered card that keep its rank readable
const NARROWEST_LANE = 13;
const CARD_MARKS = ["next", "moving", "stuck", "picked", "landing", "aim", "held"];
const DECK = 52;
const rankOf = (id) => (id < DECK ? (id % 13) + 1 : 0);

// Draws piles of cards: seven columns and then four foundations. Cards numbered from 52 on are backs.
// It always fits its element, so that nothing scrolls.
class Table {
  constructor(root) {
    this.root = root;
    this.slots = Array.from({ length: PILES }, (_, pile) => {
      const slot = element("div", "slot", root, pile < COLUMNS ? "" : "A");
      slot.dataset.index = pile;
      return slot;
    });
    this.numbers = this.slots.slice(0, COLUMNS).map((_, n) => element("div", "number", root, n + 1));
    this.cards = Array.from({ length: 2 * DECK }, (_, id) => this.newCard(id));
    new ResizeObserver(() => this.arrange(false)).observe(root);
  }

  newCard(id) {
    const rank = rankOf(id);
    const card = element("div", rank ? "card" : "card back", document.createDocumentFragment());
    Object.assign(card.dataset, { id, rank });
    card.setAttribute("role", "img");
    if (rank) card.innerHTML = `<svg viewBox="0 0 90 126">${spade(75, 14, 17)}${face(rank)}</svg>`;
    element("b", "", card, RANK_NAMES[rank]);
    return card;
  }

  show(piles) {
    const glide = Boolean(this.piles);
    this.piles = piles;
    const shown = new Set(piles.flat());
    this.cards.forEach((card, id) => shown.has(id) || card.remove());
    this.arrange(glide);
  }

  // `marks` lists the cards for each mark, but for `landing` it lists piles.
  mark(marks) {
    const tops = (marks.landing ?? []).map((pile) => this.piles[pile].at(-1));
    const cards = { ...marks, landing: tops };
    this.cards.forEach((card, id) => {
      for (const mark of CARD_MARKS) card.classList.toggle(mark, (cards[mark] ?? []).includes(id));
    });
    this.slots.forEach((slot, n) => slot.classList.toggle("landing", (marks.landing ?? []).includes(n)));
  }

  // The pile under a point of the window, or null.
  pileAt(clientX, clientY) {
    const box = this.root.getBoundingClientRect();
    const [x, y] = [clientX - box.left, clientY - box.top];
    const { pitch, width, height, homes, spots } = this.measures;
    const near = (spot) => Math.abs(x - spot.x - width / 2) <= pitch / 2;
    if (x < 0 || y < 0 || y > box.height) return null;
    const home = spots.slice(COLUMNS).findIndex((s) => near(s) && y < s.y + (homes.beside ? homes.step : height));
    if (home >= 0) return COLUMNS + home;
    const column = spots.slice(0, COLUMNS).findIndex((spot) => near(spot) && y >= spot.y - 16);
    return column < 0 ? null : column;
  }

  measure() {
    const [wide, high] = [this.root.clientWidth, this.root.clientHeight];
    const beside = wide > high * 1.25;
    const pitch = Math.min(wide / (beside ? 8.3 : 7), beside ? high / 4.4 : high / 6, 128);
    const width = pitch * 0.9;
    const height = width * TALLNESS;
    const left = (wide - pitch * (beside ? 8.3 : 7)) / 2 + pitch * 0.05;
    const top = beside ? 20 : height + 26;
    const step = Math.min(height + 8, (high - top - height - 4) / 3);
    const spots = this.slots.map((_, n) => {
      if (n < COLUMNS) return { x: left + n * pitch, y: top };
      return beside ? { x: left + 7.3 * pitch, y: top + (n - COLUMNS) * step } : { x: left + (n - 4) * pitch, y: 4 };
    });
    return { pitch, width, height, spots, room: high - top - height - 4, homes: { beside, step } };
  }

  // A column too tall to show each rank is zipped: its covered cards alternate between lanes.
  fan(cards) {
    const { width, room } = this.measures;
    const usual = Math.max(width * 0.34, LEAST_STRIP + 2);
    const step = Math.min(usual, room / Math.max(cards - 1, 1));
    if (step >= LEAST_STRIP) return { lanes: 1, step, strip: step };
    const zipped = (room - LEAST_STRIP) / Math.max(cards - 2, 1);
    const lanes = Math.min(Math.ceil(LEAST_STRIP / zipped), Math.max(Math.floor(width / NARROWEST_LANE), 2));
    return { lanes, step: zipped, strip: Math.min(zipped * lanes, usual) };
  }

  arrange(glide) {
    if (!this.piles) return;
    const { width, height, spots, room } = (this.measures = this.measure());
    this.root.classList.toggle("gliding", glide);
    this.root.style.setProperty("--width", `${width}px`);
    this.piles.forEach((pile, n) => {
      const { x, y } = spots[n];
      place(this.slots[n], x, y, width, height);
      if (n < COLUMNS) place(this.numbers[n], x, y - 18, width, 16);
      const { lanes, step, strip } = n < COLUMNS ? this.fan(pile.length) : { lanes: 1, step: 0, strip: width / 3 };
      pile.forEach((id, depth) => {
        const card = this.cards[id];
        const narrow = lanes > 1 && depth < pile.length - 1;
        if (narrow) place(card, x + ((depth % lanes) * width) / lanes, y + depth * step, width / lanes, height / 1.6);
        else place(card, x, y + (lanes > 1 ? room : depth * step), width, height);
        card.classList.toggle("narrow", narrow);
        card.classList.toggle("buried", n >= COLUMNS && depth < pile.length - 2);
        card.style.zIndex = (n < COLUMNS ? 1 : 14 * (n - COLUMNS) + 1) + depth;
        const roomy = Math.max(13, Math.min(strip * 0.8, width * 0.27));
        card.style.fontSize = `${narrow ? Math.min(roomy, 15, strip * 0.87, (width / lanes) * 0.9) : roomy}px`;
        card.dataset.pile = n < COLUMNS ? n + 1 : "foundation";
        card.setAttribute("aria-label", `${card.lastChild.textContent || "face down"}, ${n < COLUMNS ? `column ${n + 1}` : "foundation"}`);
        if (!card.isConnected) this.root.append(card);
      });
    });
  }
}

function place(item, x, y, width, height) {
  Object.assign(item.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
}

// After a click, Space should reach the page, and not press that button again.
document.addEventListener("click", (event) => {
  if (event.detail) event.target.closest("button")?.blur();
});

// Phones hide their scroll bars, so a box with more to show says so itself.
for (const box of document.querySelectorAll(".scrolls")) {
  const update = () => box.classList.toggle("has-more", box.scrollTop + box.clientHeight < box.scrollHeight - 12);
  box.addEventListener("scroll", update);
  new ResizeObserver(update).observe(box);
  new MutationObserver(update).observe(box, { subtree: true, childList: true, attributeFilter: ["hidden", "open"] });
}
