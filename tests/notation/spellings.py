"""Ways in which people write a board, for crossing with one another."""

import re

from yukon_solver.deck import HIDDEN, RANKS, rank_name

ORDINALS = ["", "1st", "2nd", "3rd", "4th", "5th", "6th", "7th"]
LABELS = [
    *("{n}: ", "{n}) ", "{n}. ", "{n} ", "{n}\t", "[{n}] ", "#{n} ", "({n}) ", "C{n} ", "T{n}: "),
    *("* Pile {n}: ", "**Column {n}:** ", "{nth} column: ", "col {n} - ", "{n} - ", "{letter}: "),
    *("| {n} | ", "Column {n}:\n", "- Stack {n} = ", "{n},", "Column {letter}: ", "{n} | "),
]
HEADINGS = ["{n}", "C{n}", "{letter}", "[{n}]", "T{n}", "#{n}"]
TITLES = ["", "", "My game\n", "hi, can anyone solve this?\n\n", "Game 7\n\n", "# saved game\n"]
ENDINGS = ["", "\n", "\nthanks!!", "\n\nWhat do I play now?", "\nThanks a lot, Sam"]
REMARKS = ["  # stuck here", "  (the long one)", "  <- look here"]


def names(board, rng):
    ten, suit = rng.choice(["10", "T"]), rng.choice(["", "", "S", "\u2660"])
    spelt = {rank: rank_name(rank).replace("10", ten) + suit for rank in RANKS} | {HIDDEN: "X"}
    return [[spelt[rank] for rank in column] for column in board.columns]


def counted(template):
    return [template.format(n=n, nth=ORDINALS[n], letter=" ABCDEFG"[n]) for n in range(1, 8)]


def rows_of(columns, filler):
    height = max(map(len, columns))
    return [[c[n] if n < len(c) else filler for c in columns] for n in range(height)]


def with_remark(lines, rng):
    if rng.random() < 0.2:
        lines[rng.randrange(len(lines))] += rng.choice(REMARKS)
    return "\n".join(lines)


def labelled(board, rng):
    gap, empty = rng.choice([" ", ", ", "  "]), rng.choice(["", "-", "empty", "(empty)"])
    columns = zip(counted(rng.choice(LABELS)), names(board, rng), strict=True)
    return with_remark([label + (gap.join(cards) or empty) for label, cards in columns], rng)


def bare(board, rng):
    bullet, empty = rng.choice([("", "-"), ("", ""), ("", "empty"), ("- ", ""), ("* ", "")])
    gap = rng.choice([" ", ", ", "  "])
    return "\n".join(bullet + (gap.join(cards) or empty) for cards in names(board, rng))


def table(board, rng, headed):
    rows = rows_of(names(board, rng), rng.choice(["", "", "-", "."]))
    header = [counted(rng.choice(HEADINGS))] if headed else []
    if rng.random() < 0.3:
        header = [[rng.choice(["", "Row"]), *row] for row in header]
        rows = [[str(n), *row] for n, row in enumerate(rows, 1)]
    return header + rows


def lined_up(board, rng, headed=False):
    form = f"{{:{rng.choice('<>')}{rng.choice([4, 5, 6])}}}"
    return with_remark(["".join(map(form.format, row)) for row in table(board, rng, headed)], rng)


def delimited(board, rng, headed=False):
    rows, mark = table(board, rng, headed), rng.choice([",", ";", "\t", " | "])
    if mark == " | ":
        return "\n".join(f"| {mark.join(row)} |" for row in rows)
    if rng.random() < 0.2:
        rows = [[*row, rng.choice(["", "look here"])] for row in rows]
    if rng.random() < 0.2:  # a sheet that starts at B2
        rows = [[""] * (len(rows[0]) + 1), *(["", *row] for row in rows)]
    return "\n".join(map(mark.join, rows))


def dashed(board, rng):
    return "\n".join(map(" ".join, rows_of(names(board, rng), "-")))


def under_foundations(board, rng):
    tops = "   ".join(rank_name(rank) if rank else "-" for rank in board.foundations)
    return f"{tops}\n\n{lined_up(board, rng, rng.random() < 0.5)}"


def on_one_line(board, rng):
    return rng.choice(["/", " / ", " | "]).join(map(" ".join, names(board, rng)))


FRAMED = {
    "labelled": labelled,
    "lined up under a header": lambda board, rng: lined_up(board, rng, headed=True),
    "delimited under a header": lambda board, rng: delimited(board, rng, headed=True),
}
UNFRAMED = {
    writer.__name__: writer
    for writer in (bare, lined_up, delimited, dashed, under_foundations, on_one_line)
}


def on_a_page(text, rng):
    return rng.choice(TITLES) + text + rng.choice(ENDINGS)


def with_a_typo(text, rng):
    """One face card or 10 is replaced by something that is no card."""
    cards = list(re.finditer(r"(?<![\w#])(10|[TJQK])(?=[S\u2660]?(?![\w:]))", text))
    if not cards:
        return text
    card, slip = rng.choice(cards), rng.choice(["O", "1O", "Z", "Kueen", "#REF", "W", "l0"])
    return text[: card.start()] + slip + text[card.end() :]
