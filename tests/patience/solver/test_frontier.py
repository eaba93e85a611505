"""The best-first search and the beam, on tiny made-up models."""

from patience.search.beam import beam_search, widening_beams
from patience.search.frontier import Frontier, actions_along
from patience.search.model import Model
from patience.search.solver import way_to_progress
from patience.search.work import Budget, finish


class Graph(Model):
    """A state is its stage and a name. `edges` has each name's successors, as stage, name and cost."""

    effort_per_successor = 1
    cost_per_action = 0
    pack = moves_for = None

    def __init__(self, edges, **settings):
        self.edges = edges
        vars(self).update(settings)

    def successors(self, state):
        edges = self.edges.get(state[1:].decode(), [])
        return [(cost, bytes([stage]) + name.encode(), name) for stage, name, cost in edges]

    def cost(self, state):
        return 0

    def similarity_key(self, state):
        return state[1:2]

    def makes_progress(self, earlier, later):
        return later[0] < earlier[0]


def order_of(model):
    frontier = Frontier(model, b"\1r", Budget())
    return [node.state[1:].decode() for node in iter(lambda: finish(frontier.expand()), None)]


def test_the_cheapest_state_comes_first_and_none_comes_twice():
    edges = {"r": [(1, "a", 3), (1, "b", 1)], "b": [(1, "c", 2), (1, "r", 0), (1, "a", 0)]}
    assert order_of(Graph(edges)) == ["r", "b", "c", "a"]


def test_a_cost_for_each_action_favours_the_shorter_way():
    edges = {"r": [(1, "a", 3), (1, "b", 1)], "b": [(1, "c", 2)]}
    assert order_of(Graph(edges, cost_per_action=2)) == ["r", "b", "a", "c"]


def test_a_state_like_one_that_was_expanded_has_to_wait():
    edges = {"r": [(1, "a1", 1), (1, "a2", 2), (1, "b", 3)]}
    assert order_of(Graph(edges)) == ["r", "a1", "a2", "b"]
    assert order_of(Graph(edges, cost_per_repeat=5)) == ["r", "a1", "b", "a2"]


def test_a_dearer_entry_into_a_stage_is_tried_when_the_cheap_one_has_had_its_share():
    edges = {"r": [(2, "a", 0), (2, "b", 0)], "a": [(1, "c0", 0)], "b": [(1, "d", 10)], "d": [(0, "w", 0)]}
    edges |= {f"c{number}": [(1, f"c{number + 1}", 0)] for number in range(50)}

    def outcome(penalty):
        return finish(beam_search(Graph(edges, cost_per_doubling=penalty), b"\2r", Budget(), 8)).outcome

    assert (outcome(0), outcome(6)) == ("unknown", "won")


def test_only_a_beam_that_has_dropped_nothing_proves_a_loss():
    model = Graph({str(number): [(1, str(number + 1), 0)] for number in range(25)})
    assert finish(beam_search(model, b"\x010", Budget(), 25)).outcome == "unknown"
    assert finish(beam_search(model, b"\x010", Budget(), 26)).outcome == "lost"
    assert finish(widening_beams(model, b"\x010", Budget())).outcome == "lost"
    assert finish(widening_beams(model, b"\x010", Budget(nodes=40))).outcome == "unknown"


def test_a_win_comes_with_its_path():
    model = Graph({"r": [(2, "a", 0), (2, "b", 1)], "b": [(1, "c", 0)], "c": [(0, "w", 0)]})
    outcome, path = finish(widening_beams(model, b"\2r", Budget()))
    assert (outcome, actions_along(path)) == ("won", ["b", "c", "w"])


def test_progress_is_found_ruled_out_or_left_open():
    circle = {"r": [(2, "a", 0)], "a": [(2, "b", 0)], "b": [(2, "r", 0)]}
    assert finish(way_to_progress(Graph(circle), b"\2r", Budget())) == []
    assert finish(way_to_progress(Graph(circle), b"\2r", Budget(nodes=1))) is None
    assert finish(way_to_progress(Graph(circle | {"b": [(1, "c", 0)]}), b"\2r", Budget())) == ["a", "b", "c"]
