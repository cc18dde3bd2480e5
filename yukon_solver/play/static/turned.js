"use strict";

// On a typed board, the player says which card has turned up, and can correct that later.
// The question stands beside the table, so that the cards stay in view.

const RANK_LETTERS = [...LETTERS.slice(0, -1)];
const turned = byId("turned");

// Gives the value of the button that is pressed, or "" if the player cancels.
function putQuestion(title, letters, told) {
  byId("turned-title").textContent = title;
  byId("turned-note").textContent = "";
  byId("unseen").replaceChildren();
  for (const letter of letters ? RANK_LETTERS : []) {
    const isPossible = letters.includes(letter);
    const key = button(byId("unseen"), nameOf(letter), () => (isPossible ? turned.close(letter) : explainWhyNot(letter)));
    Object.assign(key, { value: letter, className: isPossible ? "" : "seen" });
  }
  Object.assign(button(byId("unseen"), "\u2715", () => turned.close()), { ariaLabel: "Cancel" });
  listTold(told);
  turned.returnValue = "";
  turned.showModal();
  return new Promise((resolve) => turned.addEventListener("close", () => resolve(turned.returnValue), { once: true }));
}

function listTold(cards) {
  byId("told").replaceChildren();
  for (const { number, column, letter } of cards.toReversed()) {
    button(byId("told"), `Move ${number}: the ${nameOf(letter)} in column ${column}`, () => turned.close(`#${number}`));
  }
}

function explainWhyNot(letter) {
  const told = state.told.filter((it) => it.letter === letter);
  const mend = told.length ? "Was one of these a mistake?" : "If one of them is wrong, edit the board under New.";
  byId("turned-note").textContent = `All four ${nameOf(letter)}s have been seen. ${mend}`;
  listTold(told);
}

turned.addEventListener("keydown", (event) => {
  const letter = letterTyped(event);
  if (letter) byId("unseen").querySelector(`[value="${letter}"]`)?.click();
  event.stopPropagation(); // or the table would take the key too, once the question has closed
});

async function moveAndAsk(legal) {
  const piles = state.piles.map((pile) => pile.filter((id) => !legal.cards.includes(id)));
  piles[legal.landing].push(...legal.cards);
  table.show(piles);
  table.mark({ aim: piles[legal.source].slice(-1) });
  const answer = await putQuestion(`Which card turned up in column ${legal.source + 1}?`, legal.may_turn_up, []);
  if (answer.length === 1) await visit(withMoves(game, [`${legal.move}=${answer}`]));
  else if (answer) await correctCard(Number(answer.slice(1)));
  table.show(state.piles);
  mark();
}

async function chooseCardToCorrect() {
  const answer = await putQuestion("Which card was wrong?", "", state.told);
  if (answer) await correctCard(Number(answer.slice(1)));
}

// The later moves are kept, up to the first that the true card does not allow.
async function correctCard(number) {
  const { column, letter } = state.told.find((it) => it.number === number);
  const title = `Which card was it in column ${column}, if not the ${nameOf(letter)}?`;
  const answer = await putQuestion(title, RANK_LETTERS.join(""), []);
  if (!answer) return;
  const moves = movesMade(game).with(number - 1, state.made[number - 1].slice(0, -1) + answer);
  const { moves: kept, error } = await ask("readable", questionOf({ ...game, moves, at: moves.length }));
  if (error) return say(sentence(error));
  if (kept < number) return say(`That cannot be: all four ${nameOf(answer)}s had been seen by move ${number}.`);
  await visit({ ...game, moves: moves.slice(0, kept), at: kept });
  const lost = kept < moves.length ? ` Move ${kept + 1} no longer fits, so the game now stands before it.` : "";
  say(`Move ${number} now turns up the ${nameOf(answer)}.${lost}`);
}
