const positions = JSON.parse(document.getElementById("frames").textContent);
const table = new Table(document.getElementById("table"));
const entries = [...document.querySelectorAll("#moves button")];
const last = positions.length - 1;
const byId = (id) => document.getElementById(id);
let made = 0;
let timer = null;

function show(wanted) {
  made = Math.max(0, Math.min(last, wanted));
  const { piles, stuck, held, is_just_lost: isJustLost } = positions[made];
  const previous = positions[made - 1]?.next;
  const next = isJustLost ? null : positions[made].next;
  table.show(piles);
  table.mark({ stuck, held, next: next?.cards, landing: next ? [next.landing] : [], moving: previous?.cards });
  if (!last) return;
  // The status and the list speak of the same move: the next, unless the one just made lost the game.
  const isWon = piles.slice(0, COLUMNS).every((pile) => !pile.length);
  let status = isWon ? "The game is won." : "The moves end here, short of a win.";
  if (next) status = `${made + 1} of ${last}: Move the ${next.phrase}.`;
  if (isJustLost) status = `Move ${made} lost the game: the ${previous.phrase}.`;
  byId("status").textContent = status;
  const current = isJustLost ? made - 1 : made;
  entries.forEach((entry, n) => (entry.ariaCurrent = n === current ? "step" : null));
  if (isJustLost) document.querySelector(".loss").scrollIntoView({ block: "nearest" });
  else if (made) entries[Math.min(current, last - 1)].parentElement.scrollIntoView({ block: "nearest" });
  else document.querySelector("aside").scrollTop = 0;
  byId("start").disabled = byId("back").disabled = made === 0;
  byId("end").disabled = byId("forward").disabled = made === last;
  history.replaceState(null, "", `#${made}`);
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function playOn() {
  if (made === last) return pause();
  byId("play").textContent = "Pause";
  timer = setTimeout(() => {
    show(made + 1);
    if (positions[made].is_just_lost) pause();
    else playOn();
  }, positions[made].next.landing < COLUMNS ? 1100 : 300);
}

function playOrPause() {
  if (timer) return pause();
  if (made === last) show(0);
  playOn();
}

function jump(place) {
  pause();
  show(place);
}

const actions = {
  start: () => jump(0), back: () => jump(made - 1), play: playOrPause, forward: () => jump(made + 1), end: () => jump(last),
};
const keys = { Home: "start", ArrowLeft: "back", " ": "play", ArrowRight: "forward", End: "end" };
const placeInAddress = () => parseInt(location.hash.slice(1), 10) || 0;

if (last) {
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  entries.forEach((entry, n) => entry.addEventListener("click", () => jump(positions[n + 1].is_just_lost ? n + 1 : n)));
  document.addEventListener("keydown", (event) => {
    const pressesButton = event.key === " " && event.target.closest("button");
    if (!keys[event.key] || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    actions[keys[event.key]]();
  });
  addEventListener("hashchange", () => jump(placeInAddress()));
}
show(placeInAddress());
