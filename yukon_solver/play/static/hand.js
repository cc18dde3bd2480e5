"use strict";

// Turns drags, taps and keys into "these cards, to that pile". What is marked is what moves.

const DRAG_PIXELS = 6;
const DOUBLE_CLICK_MILLISECONDS = 400;

// What it holds is { pile, count }.
class Hand {
  // `drop(held, pile)` makes the move or says why not; `grips(pile)` lists what may be picked up there.
  constructor(table, { drop, changed, isFree, grips }) {
    Object.assign(this, { table, drop, changed, isFree, grips, held: null, press: null, lastTap: {} });
    table.root.addEventListener("pointerdown", (event) => this.down(event));
    table.root.addEventListener("pointermove", (event) => this.drag(event));
    table.root.addEventListener("pointerup", (event) => this.up(event));
    table.root.addEventListener("pointercancel", () => this.letGo());
  }

  cardsOf(held) {
    return held ? this.table.piles[held.pile].slice(-held.count) : [];
  }

  hold(held) {
    this.held = held ?? null;
    this.changed();
  }

  dropOn(pile, held = this.held) {
    this.hold(null);
    this.drop(held, pile);
  }

  down(event) {
    if (event.button || !event.isPrimary || !this.isFree()) return;
    const id = Number(event.target.closest(".card")?.dataset.id ?? NaN);
    const pile = this.table.piles.findIndex((cards) => cards.includes(id));
    const grip = pile < 0 ? null : this.grips(pile).find((it) => this.cardsOf(it)[0] === id);
    this.press = { id, grip, x: event.clientX, y: event.clientY, dragging: false };
    this.table.root.setPointerCapture(event.pointerId);
  }

  drag(event) {
    const press = this.press;
    if (!press?.grip) return;
    const [x, y] = [event.clientX - press.x, event.clientY - press.y];
    if (!press.dragging && Math.hypot(x, y) < DRAG_PIXELS) return;
    if (!press.dragging) this.hold(press.grip);
    press.dragging = true;
    for (const id of this.cardsOf(press.grip)) {
      const card = this.table.cards[id];
      card.classList.add("dragged");
      card.style.translate = `${x}px ${y}px`;
      this.table.root.append(card); // to keep the group in its order, above the rest
    }
  }

  up(event) {
    const press = this.letGo();
    if (!press) return;
    const pile = this.table.pileAt(event.clientX, event.clientY);
    const again = this.lastTap.id === press.id && event.timeStamp - this.lastTap.time < DOUBLE_CLICK_MILLISECONDS;
    this.lastTap = {};
    if (this.held && pile !== null && !areOnePlace(pile, this.held.pile)) return this.dropOn(pile);
    if (press.dragging || !press.grip) return this.hold(null);
    if (again && press.grip.pile < COLUMNS) return this.dropOn(COLUMNS, press.grip);
    this.lastTap = { id: press.id, time: event.timeStamp };
    this.hold(this.cardsOf(this.held)[0] === press.id ? null : press.grip);
  }

  // Dragged cards glide on from where they were left.
  letGo() {
    const press = this.press;
    this.press = null;
    for (const card of this.table.root.querySelectorAll(".dragged")) {
      const [x, y = 0] = card.style.translate.split(" ").map(parseFloat);
      Object.assign(card.style, { translate: "", left: `${card.offsetLeft + x}px`, top: `${card.offsetTop + y}px` });
      card.getBoundingClientRect();
      card.classList.remove("dragged");
    }
    if (press?.dragging) this.table.arrange(true);
    return press;
  }

  // A refused move leaves the cards in hand, so that the arrows can choose others.
  key(key) {
    const { held } = this;
    const step = { arrowup: 1, arrowdown: -1 }[key];
    const pile = key === "f" ? COLUMNS : Number(key) - 1;
    if (step) {
      const choices = held ? this.choicesAt(held.pile) : [];
      const now = choices.findIndex((it) => it.pile === held.pile && it.count === held.count);
      return this.hold(choices[now + step] ?? held);
    }
    if (key === "escape" || (held && areOnePlace(pile, held.pile))) return this.hold(null);
    if (held) return this.drop(held, pile, " \u2191 and \u2193 choose another card, and Esc lets go.");
    const choices = this.choicesAt(pile);
    return this.hold(choices.find((it) => it.canMove) ?? choices[0]);
  }

  choicesAt(place) {
    return this.table.piles.flatMap((_, pile) => (areOnePlace(pile, place) ? this.grips(pile) : []));
  }
}

// The four foundations count as one.
function areOnePlace(pile, other) {
  return Math.min(pile, COLUMNS) === Math.min(other, COLUMNS);
}
