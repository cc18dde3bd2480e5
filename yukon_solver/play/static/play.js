"use strict";

// Joins the address, the table, the hand, the coach and the editor.

const table = new Table(byId("table"));
const hand = new Hand(table, { drop, fits: legalMove, changed: mark, isFree, grips, hinted: () => shownMove?.cards[0] });
const coach = new Coach({ changed: showAdvice, visit });
const editor = new Editor(playEntered);

let game = null;
let state = null; // what the server says of the position on the table
let loading = 0; // counts the requests for it
let isBusy = true;
let shownMove = null;
let wantsHint = false;
let demonstration = null; // a timer, while "Show me" runs
let lastAction = Promise.resolve();

// Keys and buttons wait their turn, so that none is lost while the server answers.
function inTurn(action) {
  lastAction = lastAction.then(() => state && action()).catch(reportError);
}

// Shows a game, and puts it in the address once the server has accepted it.
async function visit(wanted, { better, isInAddress, refused = (error) => say(sentence(error)) } = {}) {
  const request = ++loading;
  isBusy = true;
  const answer = await ask("table", questionOf(wanted));
  if (request !== loading) return;
  isBusy = !state && Boolean(answer.error);
  if (answer.error) return refused(answer.error);
  [game, state, wantsHint] = [wanted, answer, false];
  if (!isInAddress && location.hash !== addressOf(game)) history.pushState(null, "", addressOf(game));
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  shownMove = state.legal.find((legal) => legal.move === better?.move) ?? null;
  say(shownMove && `Better: move the ${shownMove.phrase}. ${better.reason}`);
  hand.letGo();
  hand.held = null;
  const focused = document.activeElement;
  draw();
  consult();
  if (focused.disabled || focused.closest("[hidden]")) byId("table").focus();
}

function draw() {
  clearTimeout(demonstration);
  demonstration = null;
  table.show(state.piles);
  byId("title").textContent = state.title;
  byId("rules").textContent = state.rules;
  byId("correct").hidden = !state.told.length;
  byId("show").textContent = "Show me";
  byId("undo").disabled = byId("restart").disabled = !game.at;
  byId("redo").disabled = game.at === game.moves.length;
  byId("finish").hidden = !state.can_finish;
  document.body.classList.toggle("taking-back", "take-back" in game.start);
}

function consult(reviewing = false) {
  const isOn = byId("coach-on").checked;
  document.body.classList.toggle("coaching", isOn);
  if (!state) return;
  if (state.won && !isOn) say("You won!");
  coach.follow(isOn ? game : null, { won: state.won, reviewing });
  showAdvice();
}

function showAdvice() {
  const par = byId("coach-on").checked && coach.parOf(game);
  const moves = `${state.tableau_moves} tableau ${state.tableau_moves === 1 ? "move" : "moves"}`;
  byId("score").textContent = par ? `${moves} \u00b7 ${par.text}` : moves;
  byId("show").disabled = !coach.advice?.line;
  byId("hint").disabled = state.won || Boolean(coach.advice && !coach.advice.hint);
  if (wantsHint && coach.advice?.hint) {
    shownMove = coach.advice.hint;
    coach.explainHint();
  }
  mark();
}

function mark() {
  if (demonstration) return;
  const { stuck, held, aim } = coach.advice ?? {};
  if (hand.held) {
    return table.mark({ stuck, picked: hand.cardsOf(hand.held), landing: movesOf(hand.held).map((it) => it.landing) });
  }
  table.mark({ stuck, next: shownMove?.marked ?? shownMove?.cards, landing: shownMove ? [shownMove.landing] : [], ...(wantsHint && { held, aim }) });
}

// Foundations that show the same rank are alike.
function movesOf(held) {
  const [card] = hand.cardsOf(held);
  const fits = (it) => areOnePlace(it.source, held.pile) && it.cards.length === held.count;
  return state.legal.filter((it) => fits(it) && rankOf(it.cards[0]) === rankOf(card));
}

function grips(pile) {
  const faceUp = state.piles[pile].filter(rankOf).length;
  const most = pile < COLUMNS ? faceUp : Math.min(faceUp, "take-back" in game.start ? 1 : 0);
  const all = Array.from({ length: most }, (_, n) => ({ pile, count: n + 1 }));
  return all.map((grip) => ({ ...grip, canMove: movesOf(grip).length > 0 }));
}

function legalMove(held, pile) {
  return movesOf(held).find((it) => areOnePlace(it.landing, pile));
}

async function drop(held, pile, advice = "") {
  const legal = legalMove(held, pile);
  if (legal?.may_turn_up) return moveAndAsk(legal);
  const isFromAnotherFoundation = legal && held.pile !== legal.source;
  if (isFromAnotherFoundation) return visit(withMoves(game, [`f${held.pile - COLUMNS + 1}-${pile + 1}`]));
  if (legal) return visit(withMoves(game, [legal.move]));
  const [from, to] = [held.pile, pile].map((it) => (it < COLUMNS ? it + 1 : "f"));
  const move = `${RANK_NAMES[rankOf(hand.cardsOf(held)[0])]} ${from}-${to}x${held.count}`;
  const request = loading;
  const { error } = await ask("why-not", { ...questionOf(game), move });
  if (error && request === loading) say(sentence(error) + advice);
}

function isFree() {
  if (demonstration) stopShowing();
  else return !isBusy;
  return false;
}

function showLine(line) {
  const [step, ...rest] = line;
  byId("show").textContent = "Stop";
  say(step ? `Move the ${step.phrase}.` : "That is the line. Now back to your game.");
  table.mark(step ? { next: step.cards, landing: [step.landing] } : {});
  demonstration = setTimeout(() => {
    if (!step) return stopShowing();
    table.show(step.piles);
    showLine(rest);
  }, step?.landing >= COLUMNS ? 280 : 1300);
}

function stopShowing() {
  draw();
  say(null);
  mark();
}

function showHint() {
  stopShowing();
  [wantsHint, hand.held] = [true, null];
  if (coach.hasFailed) consult();
  else showAdvice();
}

const actions = {
  undo: () => visit({ ...game, at: game.at - 1 }),
  redo: () => visit({ ...game, at: game.at + 1 }),
  restart: () => visit({ ...game, at: 0 }),
  finish: () => visit(withMoves(game, ["auto"])),
  "play-run": () => visit(withMoves(game, coach.advice.run)),
  hint: showHint,
  show: () => (demonstration ? stopShowing() : showLine(coach.advice.line)),
  "go-back": () => visit({ ...game, at: coach.advice.last_winnable }),
  rescue: () => visit(withMoves({ ...game, start: { ...game.start, "take-back": "1" } }, coach.advice.rescue)),
  correct: chooseCardToCorrect,
  "ask-review": () => consult(true),
};
const press = (id) => inTurn(() => byId(id).offsetParent && !byId(id).disabled && actions[id]());
for (const id of Object.keys(actions)) byId(id).addEventListener("click", () => press(id));

byId("coach-on").checked = localStorage.coach !== "off";
byId("coach-on").addEventListener("change", () => {
  localStorage.coach = byId("coach-on").checked ? "on" : "off";
  [shownMove, wantsHint] = [null, false];
  if (demonstration) stopShowing();
  consult();
});

const HAND_KEYS = /^([1-7]|f|arrowup|arrowdown|escape)$/;

document.addEventListener("keydown", (event) => {
  if (document.querySelector("dialog[open]") || event.altKey) return;
  const key = event.key.toLowerCase();
  const isCommand = event.ctrlKey || event.metaKey;
  const shortcuts = isCommand ? { z: event.shiftKey ? "redo" : "undo", y: "redo" } : { u: "undo", r: "redo", h: "hint", p: "play-run" };
  if (shortcuts[key]) press(shortcuts[key]);
  else if (!isCommand && HAND_KEYS.test(key)) inTurn(() => isFree() && hand.key(key));
  else return;
  event.preventDefault();
});

// An address that was cut off gives as much of its game as can be read.
async function salvage(wanted, fault) {
  const { moves: count, error, isAway } = await ask("readable", questionOf(wanted));
  if (isAway) return say(sentence(fault));
  if (error) return openChooser(`The address does not hold a whole game. ${sentence(error)}`);
  await visit({ ...wanted, moves: wanted.moves.slice(0, count), at: count }, { isInAddress: true });
  say(`Move ${count + 1} in the address cannot be made, so this is the game before it.`);
}

async function followAddress() {
  if (!gameInAddress()) history.replaceState(null, "", addressOf(newGame({ seed: randomSeed() })));
  const wanted = gameInAddress();
  await visit(wanted, { isInAddress: true, refused: (fault) => salvage(wanted, fault) });
}
addEventListener("hashchange", followAddress);
addEventListener("serverback", () => {
  say(null);
  if (byId("editor").open) editor.refresh();
  if (state) consult(coach.reviewing);
  else followAddress();
});
document.querySelector(".help").open = matchMedia("(min-width: 900px) and (min-height: 600px)").matches;
const wasEditing = sessionStorage.editing;
followAddress().then(() => wasEditing && editor.open());
