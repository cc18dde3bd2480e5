"use strict";

// The game lives in the address: #seed=1&take-back=1&moves=6-4x1,5-f&at=1. Moves after `at` can be redone.

const byId = (id) => document.getElementById(id);
const HOUSE_RULES = ["take-back", "face-down"];
const STOPPED = `the server has stopped: run yukon-solve play again, on port ${location.port}, and go on`;
const LOCKED = "the server has a new secret: open the address that it printed, and then come back to this tab";
const KNOCK_MILLISECONDS = 1000;

// The secret of --host has been traded for a cookie, and must not be copied along with a game.
if (location.search) history.replaceState(null, "", location.pathname + location.hash);

function gameInAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const kind = ["seed", "board"].find((name) => fields.has(name));
  const moves = (fields.get("moves") ?? "").split(",").filter(Boolean);
  const at = Math.max(0, Math.min(moves.length, parseInt(fields.get("at") || moves.length, 10) || 0));
  const rules = HOUSE_RULES.filter((rule) => fields.has(rule));
  return kind ? { ...newGame({ [kind]: fields.get(kind) }, rules), moves, at } : null;
}

function addressOf({ start, moves, at }) {
  const fields = { ...start, ...(moves.length && { moves }), ...(at < moves.length && { at }) };
  return `#${new URLSearchParams(fields)}`.replace(/%2F|%2C|%3D/g, decodeURIComponent); // keeps / , = readable
}

function newGame(origin, rules = []) {
  return { start: { ...origin, ...Object.fromEntries(rules.map((rule) => [rule, "1"])) }, moves: [], at: 0 };
}

function randomSeed() {
  return String(crypto.getRandomValues(new Uint32Array(1))[0]);
}

// Nothing can follow "auto", so this spells it out. `state` is the server's account of the game.
function movesMade(game) {
  const moves = game.moves.slice(0, game.at);
  return moves.at(-1) === "auto" ? [...moves.slice(0, -1), ...state.made.slice(moves.length - 1)] : moves;
}

function withMoves(game, added) {
  const moves = [...movesMade(game), ...added];
  return { ...game, moves, at: moves.length };
}

function questionOf(game) {
  return { ...game.start, moves: game.moves.slice(0, game.at).join(" ") };
}

// Never throws: a failure comes back as an `error`.
async function ask(name, question) {
  try {
    const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(question) };
    if (options.body.length > 300_000) return { error: "that is too much text for one game" };
    const response = await fetch(`/api/${name}`, options);
    if (response.status === 403) return awaitServer(LOCKED);
    return response.ok ? await response.json() : { error: `the server failed (${response.status})` };
  } catch {
    return awaitServer(STOPPED);
  }
}

// Knocks until the server answers, and then tells the page.
let knocking = null;
function awaitServer(error) {
  knocking ??= setInterval(async () => {
    const response = await fetch("/", { method: "HEAD" }).catch(() => null);
    if (!response?.ok || !knocking) return;
    knocking = clearInterval(knocking);
    dispatchEvent(new Event("serverback"));
  }, KNOCK_MILLISECONDS);
  return { error, isAway: true };
}

function sentence(text) {
  return text[0].toUpperCase() + text.slice(1) + (text.endsWith(".") ? "" : ".");
}

function say(text) {
  byId("message").textContent = text ?? "";
  if (text) byId("side").scrollTop = 0;
}

function button(parent, text, action) {
  const made = element("button", "", parent, text);
  made.addEventListener("click", action);
  return made;
}
