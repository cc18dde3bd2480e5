"use strict";

// Asks the solver about the position on the table, and drops any answer about an earlier one.

const RETRY_MILLISECONDS = 400;
const TAB = randomSeed();

class Coach {
  constructor({ changed, visit }) {
    Object.assign(this, { changed, visit, turn: 0, advice: null, hasFailed: false, pars: new Map(), reviewed: null });
  }

  // Starts a new turn. Without a game, the coach falls silent.
  async follow(game, { won, reviewing } = {}) {
    const turn = ++this.turn;
    Object.assign(this, { advice: null, hasFailed: false, won, reviewing });
    byId("review").hidden = !game || this.reviewed !== wholeGame(game);
    this.describe(won ? "You won!" : "Thinking\u2026");
    if (!game || (!won && !(await this.advise(turn, game)))) return;
    if (!isFaceUp(game)) return; // par and grades would count on cards that the player could not see
    byId("ask-review").hidden = byId("go-back").hidden;
    if (!this.pars.has(startOf(game))) {
      const first = await this.patiently(turn, "advice", { ...game, at: 0 });
      if (first) this.notePar(game, first.par);
    }
    if ((won && game.moves.length) || reviewing) await this.review(turn, game);
  }

  parOf(game) {
    return this.pars.get(startOf(game));
  }

  notePar(game, par) {
    if (!this.parOf(game)?.proven) this.pars.set(startOf(game), par);
    this.changed();
  }

  async advise(turn, game) {
    const advice = await this.patiently(turn, "advice", game);
    if (!advice) return false;
    this.advice = advice;
    this.describe(advice.headline);
    if (game.at) this.changed();
    else this.notePar(game, advice.par);
    return true;
  }

  async review(turn, game) {
    if (turn !== this.turn) return;
    byId("review").hidden = false;
    if (this.reviewed !== wholeGame(game)) {
      byId("summary").textContent = "Grading your moves\u2026";
      byId("costly").replaceChildren();
      this.bringReviewIntoView();
      const review = await this.patiently(turn, "review", { ...game, at: game.moves.length });
      if (!review) return;
      this.reviewed = wholeGame(game);
      this.notePar(game, review.par);
      byId("summary").textContent = review.summary.join(" ");
      for (const { number, text, better } of review.costly) {
        button(byId("costly"), text, () => this.visit({ ...game, at: number - 1 }, { better }));
      }
    }
    this.bringReviewIntoView();
  }

  // In a won game, "You won!" stays in view instead.
  bringReviewIntoView() {
    if (!this.won) byId("review").scrollIntoView();
  }

  // The answer, or null if the turn has passed or the question failed.
  async patiently(turn, name, game) {
    while (turn === this.turn) {
      const answer = await ask(name, { ...questionOf(game), tab: TAB });
      if (turn !== this.turn) break;
      byId("compiling").hidden = answer.wait !== "compiling";
      if (answer.error) {
        this.hasFailed = true;
        if (!this.advice && !this.won) this.describe("No advice");
        say(sentence(answer.error));
        break;
      }
      if (!answer.wait) return answer;
      if (answer.wait === "compiling") byId("verdict").textContent = "Preparing the solver: up to 30 s, the first time";
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
    }
    return null;
  }

  describe(headline) {
    const { loss, rescue, last_winnable: lastWinnable } = this.advice ?? {};
    byId("verdict").textContent = headline;
    byId("advice").classList.toggle("lost", Boolean(loss));
    [byId("reason").textContent, byId("why").textContent] = loss ?? ["", ""];
    byId("warnings").replaceChildren();
    byId("go-back").hidden = !Number.isInteger(lastWinnable);
    byId("rescue").hidden = !rescue?.length;
    byId("ask-review").hidden = byId("play-run").hidden = true;
    byId("side").scrollTop = 0;
  }

  explainHint() {
    const { instruction, reason, run, warnings } = this.advice;
    byId("reason").textContent = sentence(instruction);
    byId("why").textContent = reason;
    byId("play-run").hidden = !run;
    byId("warnings").replaceChildren();
    for (const warning of warnings) element("li", "", byId("warnings"), warning);
    byId("side").scrollTop = 0;
  }
}

const isFaceUp = (game) => !("face-down" in game.start);
const startOf = (game) => JSON.stringify(game.start);
const wholeGame = (game) => addressOf({ ...game, at: game.moves.length });
