"use strict";

// The New dialog.

const chosenRules = () => HOUSE_RULES.filter((rule) => byId(rule).checked);

function openChooser(fault = "") {
  for (const rule of HOUSE_RULES) byId(rule).checked = rule in (game?.start ?? {});
  byId("seed-fault").textContent = fault;
  byId("edit-this").hidden = !state;
  byId("chooser").showModal();
}

function openEditor(board) {
  byId("chooser").close();
  editor.open(board, board || byId("take-back").checked ? byId("take-back").checked : undefined);
}

function playEntered(board) {
  const rules = { "take-back": byId("draft-take-back").checked, "face-down": board.includes("X") };
  const wanted = newGame({ board }, HOUSE_RULES.filter((rule) => rules[rule]));
  visit(wanted, { refused: (error) => editor.report(error, true) });
}

function dealSeed(seed) {
  visit(newGame({ seed }, chosenRules()), { refused: (error) => (byId("seed-fault").textContent = sentence(error)) });
}

byId("new").addEventListener("click", () => openChooser());
byId("random").addEventListener("click", () => dealSeed(randomSeed()));
byId("edit").addEventListener("click", () => openEditor());
byId("edit-this").addEventListener("click", () => openEditor(state.board));
byId("by-seed").addEventListener("submit", (event) => {
  event.preventDefault();
  dealSeed(byId("seed").value.trim());
});
for (const cancel of document.querySelectorAll(".close")) {
  cancel.addEventListener("click", () => cancel.closest("dialog").close());
}
