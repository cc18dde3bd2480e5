"""Every tuned number. None of them can change a proven answer.

Those of the search for par were fitted on seeds below 3,000 and on deals with rising columns, by
the time that par takes in total.
"""

from typing import Final

# The verdict search
STRAY_WEIGHT: Final = 4  # a stray makes a position as disordered as this many cards do
VERDICT_SLICE: Final = 2000  # nodes between looks at the clock
FIRST_CELLS: Final = 1 << 11  # of its table, which is
TABLE_GROWTH: Final = 32  # this much larger each time that it fills

# The greedy playout
FIRST_ROUND: Final = 56  # steps before the first look for wins; few deals are won sooner
ROUND: Final = 8  # steps between later looks
MOST_STEPS: Final = FIRST_ROUND + 20 * ROUND

# The search for par. Effort is counted in nodes.
DECISIONS_PER_NODE: Final = 8  # so many decisions are as much effort as a node
PAR_SLICE: Final = 10_000  # effort between looks at the clock
TABLED_BUDGET: Final = 1  # with less, searching again is cheaper than looking up
FIRST_FAILURE_CELLS: Final = 1 << 13
FAILURE_GROWTH: Final = 4  # the transposition table grows by this much,
NODES_PER_FAILURE_CELL: Final = 16  # to keep up with this

# Threads
SHARING_BUDGET: Final = 3  # smaller subtrees are not worth telling other threads about
HELPER_NODES: Final = 8000  # a search gets more threads once it has run this long
SLOW_DEAL_NODES: Final = 100_000  # in a batch, it gets the idle ones once it has run this long
AHEAD: Final = 32  # deals for each thread, so that a slow one does not leave the others idle

# Hitting sets
LARGEST_SET: Final = 24  # with a larger budget than this, cores are not consulted
LISTING_PATIENCE: Final = 4_000_000  # decisions, before giving up on a list
RIVAL_CORES: Final = 4  # a decision branches on the smallest of this many unmet cores
PACKED_CORES: Final = 24  # before the last two, it looks at about so many for disjoint ones,
CORES_PER_DECISION: Final = 6  # of which so many are as much effort as a decision
MOST_SETS: Final = 100_000  # in one list
SET_WORDS: Final = 1 << 20  # in all the lists of a path

# Learning cores
PEELING_PATIENCE: Final = 600  # peels from one end, before giving up on a set of links
CONFIRMING_PATIENCE: Final = 1000  # states, before a core is dropped as unconfirmed
FIRST_PEELS: Final = 8000  # what learning may spend at once,
PEELS_PER_NODE: Final = 5  # and then for each node searched,
DECISIONS_PER_LEARNING: Final = 40  # or for so many decisions,
PEELS_PER_MOVE_LEFT: Final = 500  # less this, since deep nodes teach the most

# Near misses
NOTED_BUDGETS: Final = 8  # they are kept apart by the moves left, the last sort for any more
RETRIED_BUDGETS: Final = 5  # the next budget tries those with fewer left than this
NOTING_EFFORT: Final = 100  # none are noted before so much is spent
FEWEST_MISSES: Final = 4  # tried for each number of moves left,
EFFORT_PER_MISS: Final = 600  # and one more for this much effort so far,
MOST_MISSES: Final = 400  # up to this many
CELLS_PER_MISS: Final = 10  # for noting the next budget's
BLOCKER_WEIGHT: Final = 6  # a blocker makes a position as untidy as this many cards do

# Shortcuts
FIRST_TURN: Final = 90_000  # the effort of the proof at their first turn,
TURN_GROWTH: Final = 3  # which grows this much from one turn to the next
FIRST_HURRIED_TURN: Final = 10_000  # the same, under a limit of less than
HURRIED_SECONDS: Final = 1  # this,
HURRIED_NODES: Final = 200_000  # or this
SHORTENING_SHARE: Final = 8  # each stage of shortening gets this fraction of it
MOVE_WEIGHT: Final = 4  # a move spent makes a near miss as bad a start as this many cards do
EFFORT_PER_TRIAL_NODE: Final = 400  # pays for one node of a trial of breadth-first search,
TRIAL_NODES: Final = 2000  # up to this many.
CRAMPED_LAYERS: Final = 5  # A trial that gets this deep has a cramped board, and may go on
EFFORT_PER_CRAMPED_NODE: Final = 4  # at this price.

# Several positions
GLANCE: Final = 4000  # the effort of the first look for each child's win
PAR_SHARE: Final = 1.2  # a slow par leaves a sixth of the time for finding the children good wins
FIRST_SHARE: Final = 3  # in a game, a position at first gets a third of the time that is left
LONGEST_SHARED_WIN: Final = 500  # moves; beyond this a position finds a better win of its own
CHEAP_PAR: Final = 6  # ruling out a par up to this takes less time than playing a deal's trials

# Advice
RESCUE_SHARE: Final = 1.25  # a fifth of the time is left for finding the move that lost
DETOUR_TRIES: Final = 300  # of moves that make headway,
DETOUR_SECONDS: Final = 0.05  # which get this long even if the search for par has used all the time
SAMPLES: Final = 500  # dealings of the face-down cards
HINTS_LOSE: Final = 0.7  # the odds of a loss by hints, against the policy's; fitted on 900 games
SIDEWAYS_COST: Final = 2  # in lost samples
LONGEST_GUESSED_PLAN: Final = 4  # moves that a face-down hint looks ahead for a purpose

# The rollout policy, whose weights were fitted to its wins on seeds 1 to 20,000
MOST_IDLE: Final = 8  # sideways moves in a row
WHIM: Final = 9  # the most that chance adds to a score

# What a move uncovers. A *lid* is a card that lies on a face-down one.
TURNS_UP: Final = 103
PER_DEPTH: Final = 35  # for each face-down card in that column
LANDING_FOR_LID: Final = 81
LANDING_FOR_STRAY: Final = 21
SAFE_PLAY: Final = 35

# A play that is not safe
PLAY: Final = -84
PER_COPY: Final = 31  # of its rank in the columns
PER_RANK: Final = -5
FROM_A_RUN: Final = 44

# A sideways move
SIDEWAYS: Final = 68
PER_IDLE: Final = -19
BARES_A_PLAY: Final = 33
PARTS_A_LID: Final = 48  # from a landing for it in its own column
