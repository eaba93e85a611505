"""What each of the coach's sentences claims, said again in terms of the real rules."""

from itertools import accumulate, pairwise

from patience.cards.moves import DEAL, STOCK
from patience.cards.position import with_piles
from patience.cards.shortcuts import homeward_moves
from patience.games.bildergalerie.rules import GALLERY
from patience.games.freecell.rules import CELLS
from patience.games.sieben_bis_as.rules import GRID, RANKS, RESERVE, ROWS
from patience.solver import solve

EDGE = [row[0] for row in ROWS]


class Played:
    """One move of a line in the true position. A card is known by its tag: its place at the line's start."""

    def __init__(self, game, before, tags, move):
        self.game, self.before, self.tags, self.move = game, before, tags, move
        self.source, self.target = move.source, move.target
        self.after, self.tags_after = game.play(before, move), tags.after(game.steps(before, move))
        self.lifted = () if move == DEAL else tags[move.source][-move.size :]
        self.card = self.lifted[0] if self.lifted else None
        self.beneath = () if move == DEAL else tags[move.source][: -move.size]
        self.parent = tags.top(move.target) if move.target in game.places else None
        self.is_home = move != DEAL and game.is_homeward(before, move)
        self.turns = move != DEAL and game.shows_card(before, move)

    def instead(self, move):
        return Played(self.game, self.before, self.tags, move)

    def others(self):
        return [self.instead(move) for move in self.game.moves(self.before) if move != self.move]

    def lands_on(self):
        return self.tags[self.game.steps(self.before, self.move)[0].target]

    def spaces(self, places):
        return sum(not self.after[place] for place in places)

    def run(self):
        return self.game.liftable_sizes(self.after, self.target)[-1]

    def can_move(self, card, onto):
        """Afterwards, that card or its twin onto such a card."""
        moves = (
            move for move in self.game.moves(self.after) if move != DEAL and move.target in self.game.places
        )
        return any((self.after[m.source][-m.size], self.after.top(m.target)) == (card, onto) for m in moves)


def played(game, position, moves):
    tags = {
        pile: (tuple((pile, at) for at in range(len(position[pile]))), position.hidden(pile))
        for pile in position
    }
    first = Played(game, position, with_piles(position, tags), moves[0])
    return list(
        accumulate(moves[1:], lambda s, move: Played(game, s.after, s.tags_after, move), initial=first)
    )


class Case:
    """A remark beside what it is about: the `plan`, and the step `it` that a loss speaks of."""

    def __init__(self, plan, it, remark):
        self.plan, self.first, self.it, self.game = plan, plan[0], it, it.game
        self.number = remark.number
        self.card, self.other, *_ = *((seen.pile, seen.height) for seen in remark.cards), None, None
        self.value = remark.cards[0].card if remark.cards else None
        self.moves_of_card = [step for step in plan if self.card and step.card == self.card]
        self.later = [step for step in self.moves_of_card if step is not self.first]

    def value_of(self, tag):
        return self.first.before[tag[0]][tag[1]]

    def is_covered(self):
        """By the step `it`, more than it was."""
        pile = self.card[0]
        return self.card in self.it.tags_after[pile] and len(self.it.after[pile]) > len(self.it.before[pile])

    def turners(self):
        others = (step for step in self.first.others() if step.turns and step.source != self.first.source)
        return [self.first.before.hidden(step.source) for step in others]


def left_of(field):
    return None if field in EDGE or field not in GRID else GRID[GRID.index(field) - 1]


def in_suit(low, high):
    return low.suit == high.suit and RANKS.index(high.rank) - RANKS.index(low.rank) == 1


def goes_up_from_there(c):
    return c.first.card == c.card and any(s.is_home and s.source == c.first.target for s in c.later)


def opens_space_on_left(c):
    return any(s.is_home and left_of(s.source) == c.first.source for s in c.later)


def is_stranded(c):
    """The solver proves the game lost, and the card cannot move."""
    lost = solve(c.game, c.it.after, nodes=200).outcome == "lost"
    return lost and not c.it.can_move(c.value, None)


def homes_left(c, card):
    """How many places up there would take such a card after the step."""
    homes = c.game.foundations or GALLERY
    tops = (c.it.after.top(pile) for pile in homes if not c.game.is_crossed(c.it.after, pile))
    return sum(top == c.value_of(c.it.lands_on()[-1]) and top.suit == card.suit for top in tops if top)


def is_deal(c):
    return c.first.move == DEAL


def needs_the_room(c):
    """With a card back where the first move took one, the run is too long."""
    refilled = {c.first.source: ((c.value,), 0)}
    runs = (s for s in c.later if s.move.size == c.number)
    return any(c.game.refusal(with_piles(s.before, refilled), s.move) == "run_too_long" for s in runs)


def comes_to_the_top(c):
    dealt = accumulate([DEAL] * 60, c.game.play, initial=c.it.after)
    return any(position.top(c.game.waste) == c.value for position in dealt)


def is_dealt_on(c):
    return c.it.move == DEAL and c.card[0] in [step.target for step in c.game.steps(c.it.before, DEAL)]


def is_due(c):
    tops = (c.first.before.top(pile) for pile in c.game.foundations)
    return c.value.rank == 1 or (c.value.rank - 1, c.value.suit) in tops


def aim(name, holds):
    """One of the next five moves, deals aside, moves the card and achieves this."""

    def claim(c):
        return any(
            s.card == c.card and c.other in (None, s.parent, *s.beneath[-1:]) and holds(s)
            for s in [s for s in c.plan if s.move != DEAL][:5]
        )

    return {f"aim.{name}": claim, f"aim.{name}_it": claim}


CLAIMS = {
    "link.deals_to": lambda c: is_deal(c) and c.card[0] in (STOCK, c.game.waste) and c.later,
    "link.frees": lambda c: c.first.beneath[-1] == c.card and c.later,
    "link.uncovers_parent": lambda c: (
        c.first.beneath[-1] == c.other and any(s.parent == c.other for s in c.later)
    ),
    "link.brings_parent": lambda c: any(s.parent == c.first.lifted[-1] for s in c.later),
    "link.follows": lambda c: (
        c.other in c.first.lifted and any(s.is_home and s.lands_on()[-1:] == (c.other,) for s in c.later)
    ),
    "link.empties_column": lambda c: not c.first.after[c.first.source] and CLAIMS["link.empties_space"](c),
    "link.empties_space": lambda c: any(s.target == c.first.source and not s.parent for s in c.later),
    "link.room_in_row": lambda c: any(
        s.target == c.first.source and s.is_home and not s.parent for s in c.later
    ),
    "link.digs": lambda c: c.card in c.first.beneath[:-1] and c.later,
    "link.digs_for_parent": lambda c: (
        c.other in c.first.beneath[:-1] and any(s.parent == c.other for s in c.later)
    ),
    "link.shifts_stock": lambda c: c.first.source == c.game.waste and c.card[0] in (STOCK, c.game.waste),
    "link.room_for_run": needs_the_room,
    "link.to_a_space": goes_up_from_there,
    "link.space_on_left": opens_space_on_left,
    "link.neighbour": lambda c: any(
        left_of(s.target) == c.first.target or left_of(c.first.target) == s.target for s in c.later
    ),
    "aim.turn_later": lambda c: c.plan[-1].turns and c.plan[-1].card == c.card,
    "aim.none": lambda c: True,
    **aim("turn", lambda s: s.turns),
    **aim("up", lambda s: s.is_home),
    **aim("empty_column", lambda s: s.source in s.game.columns and not s.after[s.source]),
    **aim("tidy", lambda s: s.run() > s.move.size),
    **aim("frees", lambda s: s.beneath),
    **aim("off_edge", lambda s: s.source in EDGE and s.target not in EDGE),
    **aim("out_of_reserve", lambda s: s.source in RESERVE),
    "merit.none": lambda c: True,
    "merit.safe": lambda c: c.first.card == c.card and c.game.is_safe(c.first.before, c.first.move),
    "merit.turn": lambda c: c.first.turns,
    "merit.turn_most": lambda c: c.number == c.first.before.hidden(c.first.source) >= max(c.turners()),
    "merit.turn_fewest": lambda c: all(
        (hidden == c.number) if name == c.first.source else not 0 < hidden <= c.number
        for name in c.game.columns
        for hidden in [c.first.before.hidden(name)]
    ),
    "merit.turn_last": lambda c: c.first.turns and not c.first.after.hidden(c.first.source),
    "merit.turn_in_suit": lambda c: c.first.turns and c.first.run() > c.first.move.size,
    "merit.chain": lambda c: all(
        b.is_home and b.lands_on()[-1] == a.lifted[-1] for a, b in pairwise(c.plan[: c.number])
    ),
    "merit.deal": is_deal,
    "merit.only_deal": lambda c: is_deal(c) and not c.first.others(),
    "merit.nothing_to_gain": lambda c: is_deal(c) and not any(s.is_home or s.turns for s in c.first.others()),
    "merit.look": lambda c: is_deal(c) and c.first.before.hidden(STOCK) and c.game.waste,
    "merit.turn_waste": lambda c: is_deal(c) and not c.first.after[c.game.waste],
    "merit.empty_column": lambda c: c.first.source in c.game.columns and not c.first.after[c.first.source],
    "merit.frees_cell": lambda c: c.first.spaces(CELLS) > sum(not c.first.before[cell] for cell in CELLS),
    "merit.digs": lambda c: c.card in c.first.beneath[:-1] and is_due(c),
    "merit.frees": lambda c: c.card == c.first.beneath[-1] and is_due(c),
    "merit.tidies": lambda c: (
        (c.first.card, c.first.beneath[-1]) == (c.card, c.other)
        and c.first.run() > c.first.move.size == c.game.liftable_sizes(c.first.before, c.first.source)[-1]
    ),
    "merit.into_order": lambda c: c.first.parent and c.value_of(c.other).rank != c.value.rank + 1,
    "merit.spreads": lambda c: not c.first.parent and c.first.beneath[-1] == c.card,
    "merit.up": lambda c: c.first.is_home and c.first.card == c.card,
    "merit.up_uncovers": lambda c: c.first.is_home and c.first.beneath[-1] == c.other,
    "merit.into_suit": lambda c: c.first.run() == c.number > c.first.move.size,
    "merit.completes": lambda c: c.game.score(c.first.after) > c.game.score(c.first.before),
    "merit.fills_for_deal": lambda c: c.game.refusal(c.first.before, DEAL) and c.plan[-1].move == DEAL,
    "merit.off_edge": lambda c: c.first.source in EDGE and c.first.target not in EDGE,
    "merit.out_of_reserve": lambda c: c.first.source in RESERVE,
    "merit.none_trapped": lambda c: (
        c.first.is_home
        and all(card.suit != c.value.suit for place in (*EDGE, *RESERVE) for card in c.first.before[place])
    ),
    "merit.space_for_due": lambda c: any(
        c.it.tags_after.top(m.source) == c.card for m in homeward_moves(c.game, c.it.after)
    ),
    "merit.lines_up": lambda c: (
        in_suit(c.value, c.value_of(c.other))
        and any(
            (c.it.tags_after.top(left_of(f)), c.it.tags_after.top(f)) == (c.card, c.other)
            for f in GRID
            if left_of(f) and left_of(f) not in EDGE
        )
    ),
    "merit.starts_for_free": lambda c: c.first.is_home and not c.first.parent and c.first.source in GALLERY,
    "merit.starts": lambda c: (
        c.first.is_home
        and not c.first.parent
        and (c.first.spaces(GALLERY) or not any(c.game.is_crossed(c.first.after, f) for f in GALLERY))
    ),
    "merit.frees_field": lambda c: c.first.spaces(GALLERY) > sum(not c.first.before[f] for f in GALLERY),
    "merit.before_twin": lambda c: (
        CLAIMS["merit.frees_field"](c)
        and any(s.parent == c.first.parent and s.source not in GALLERY for s in c.first.others())
    ),
    "merit.clears_helper": lambda c: c.first.is_home and not c.first.after[c.first.source],
    "rival.up": lambda c: c.it.is_home and c.it.card == c.card,
    "rival.onto": lambda c: (c.it.card, c.it.parent) == (c.card, c.other),
    "loss.buries_due": lambda c: c.is_covered() and any(s.is_home for s in c.moves_of_card),
    "loss.deals_on_due": lambda c: is_dealt_on(c) and any(s.is_home for s in c.moves_of_card),
    "loss.deals_on_turner": lambda c: is_dealt_on(c) and any(s.turns for s in c.moves_of_card),
    "loss.deals_on_mover": lambda c: is_dealt_on(c) and c.moves_of_card,
    "loss.buries_mover": lambda c: c.is_covered() and c.moves_of_card,
    "loss.buries_low": lambda c: c.is_covered() and c.value.rank < c.value_of(c.it.card).rank,
    "loss.removes_parent": lambda c: any(s.parent in c.it.lifted for s in c.moves_of_card),
    "loss.takes_place": lambda c: any(s.target == c.it.target for s in c.moves_of_card),
    "loss.takes_twins_place": lambda c: CLAIMS["loss.takes_place"](c) and c.value == c.value_of(c.it.card),
    "loss.last_column": lambda c: not c.it.spaces(c.game.columns) and c.first.spaces(c.game.columns),
    "loss.last_cell": lambda c: not c.it.parent and not c.it.spaces(CELLS if c.game.foundations else GALLERY),
    "loss.takes_field": lambda c: 0 < c.it.spaces(GALLERY) < sum(not c.it.before[field] for field in GALLERY),
    "loss.column_for_deal": lambda c: is_deal(c) and not c.it.before[c.it.target],
    "loss.parent_for": lambda c: (
        c.it.is_home
        and (c.value.rank + 1, not c.value.is_red)
        == (c.value_of(c.it.card).rank, c.value_of(c.it.card).is_red)
    ),
    "loss.twin": lambda c: (
        c.value == c.value_of(c.it.card) and c.card != c.it.card and not homes_left(c, c.value)
    ),
    "loss.unseen_twin": lambda c: c.value in c.it.before[STOCK] and not homes_left(c, c.value),
    "loss.shifts_stock": lambda c: c.later and not comes_to_the_top(c),
    "loss.splits": lambda c: (
        c.it.beneath[-1] == c.card and c.value == (c.value_of(c.it.card).rank + 1, c.value_of(c.it.card).suit)
    ),
    "loss.mixes": lambda c: c.it.parent == c.card and c.value.suit != c.value_of(c.it.card).suit,
    "loss.strands": lambda c: c.card[0] in EDGE and is_stranded(c),
    "loss.strands_in_reserve": lambda c: c.card[0] in RESERVE and is_stranded(c),
    "loss.removes_neighbour": lambda c: (
        c.card[0] in (*EDGE, *RESERVE) and in_suit(c.value_of(c.it.card), c.value)
    ),
    "loss.blocks_due": lambda c: (
        left_of(c.card[0]) == c.it.target
        and c.card[0] in [move.source for move in homeward_moves(c.game, c.it.before)]
    ),
}
