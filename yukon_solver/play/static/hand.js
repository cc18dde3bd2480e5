"use strict";

// Turns drags, taps and keys into "these cards, to that pile". What is marked is what moves.

const DRAG_PIXELS = 6;
const DOUBLE_CLICK_MILLISECONDS = 400;

// What it holds is { pile, count }.
class Hand {
  // `drop(held, pile)` makes the move or says why not, and `fits(held, pile)` tells which it will be.
  // `grips(pile)` lists what may be picked up there, and `hinted()` is the card that a hint has marked.
  constructor(table, game) {
    Object.assign(this, { table, ...game, held: null, press: null, lastTap: {} });
    // A touch ends with a click, which would land on whatever the move has opened under the finger.
    table.root.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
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
    const pile = this.landingOf(event);
    const press = this.letGo();
    if (!press) return;
    const again = this.lastTap.id === press.id && event.timeStamp - this.lastTap.time < DOUBLE_CLICK_MILLISECONDS;
    const isLanding = this.held && pile !== null && !areOnePlace(pile, this.held.pile);
    const isMove = isLanding && this.fits(this.held, pile);
    this.lastTap = press.dragging || again || isMove ? {} : { id: press.id, time: event.timeStamp };
    if (isLanding) return this.dropOn(pile);
    if (press.dragging || !press.grip) return this.hold(null);
    if (again && press.grip.pile < COLUMNS) return this.dropOn(COLUMNS, press.grip);
    this.hold(this.cardsOf(this.held)[0] === press.id ? null : press.grip);
  }

  // The pile under the pointer, unless a dragged card fits another one that it partly covers.
  landingOf(event) {
    const piles = [this.table.pileAt(event.clientX, event.clientY)];
    if (this.press?.dragging) {
      const { left, right, top, bottom } = this.table.cards[this.press.id].getBoundingClientRect();
      const margin = (right - left) / 4;
      for (const x of [left + margin, right - margin]) piles.push(this.table.pileAt(x, top), this.table.pileAt(x, bottom));
    }
    return piles.find((pile) => pile !== null && this.held && this.fits(this.held, pile)) ?? piles[0];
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
    if (held) return this.drop(this.meant(pile), pile, " \u2191 and \u2193 choose another card, and Esc lets go.");
    const choices = this.choicesAt(pile);
    const hinted = choices.find((it) => this.cardsOf(it)[0] === this.hinted());
    return this.hold(hinted ?? choices.find((it) => it.canMove) ?? choices[0]);
  }

  // F stands for all four foundations, and the landing says which card comes back.
  meant(pile) {
    const others = this.held.pile < COLUMNS ? [] : this.choicesAt(COLUMNS);
    return [this.held, ...others].find((it) => this.fits(it, pile)) ?? this.held;
  }

  choicesAt(place) {
    return this.table.piles.flatMap((_, pile) => (areOnePlace(pile, place) ? this.grips(pile) : []));
  }
}

// The four foundations count as one.
function areOnePlace(pile, other) {
  return Math.min(pile, COLUMNS) === Math.min(other, COLUMNS);
}
