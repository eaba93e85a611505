"""What a review says, as a heading and sentences in the order of their importance."""

from patience.cards.history import History
from patience.cards.moves import DEAL
from patience.cards.view import view_of
from patience.games import strategy_of
from patience.session.hints import explain
from patience.session.reviews import Finding, Report
from patience.texts import Texts

from ..widgets.painter import percent
from .remarks import chance_in_words, sentence

Words = tuple[str, list[str]]

_EARLY = 4  # moves; two games that part sooner have hardly had a way in common
_PRINTED_MOVES = 6  # of a better line


def verdict_words(text: Texts, history: History, report: Report) -> Words:
    """What decided the game, how the coach fares with its cards, and what cost most."""
    sentences = [text("review.coach_wins" if report.coach_won else "review.coach_loses")]
    if report.coach_won and report.verdict != "won" and _EARLY <= report.parting < len(history.moves):
        sentences[0] += " " + text("review.parting", move=report.parting + 1)
    if report.verdict == "stopped" and report.stop:
        key = "left" if strategy_of(history.game).is_calibrated else "not_over"
        chance = chance_in_words(text, report.stop.before)
        sentences.insert(
            0, text("review.sure_win" if report.stop.before == 1 else f"review.{key}", chance=chance)
        )
    elif report.findings and report.verdict != "luck":
        sentences.append(costliest_words(text, report))
    else:
        sentences.append(text(f"review.no_move.{report.verdict}"))
    return text(f"verdict.{report.verdict}"), sentences


def costliest_words(text: Texts, report: Report) -> str:
    """The costliest habit, unless a move that shows none cost more."""
    worst = max(report.findings, key=lambda finding: finding.cost)
    name, cost = next(iter(report.habits.items()), (None, 0.0))
    if name and cost >= worst.cost:
        return text("review.costliest_habit", title=text(f"habit.{name}.title"))
    return text("review.costliest_move", move=worst.index + 1)


def finding_words(text: Texts, history: History, finding: Finding, lead: str = "review.move") -> Words:
    """What the move did, and then its habit's advice or the reason for the coach's move."""
    game, fall = history.game, (percent(finding.before), percent(finding.after))
    is_proved = (finding.before, finding.after) == (1, 0)
    kind = "mistake" if finding.is_mistake else "slip" if finding.cost else "detour"
    kind = "deal_is_better" if finding.better[0] == DEAL and finding.cost else kind
    heading = text(f"review.{kind}", move=finding.index + 1)
    if is_proved or (strategy_of(game).is_calibrated and fall[0] != fall[1]):
        heading += text("review.fall", before=fall[0], after=fall[1])
    if finding.loss:
        lead = "review.deal" if history.moves[finding.index] == DEAL else lead
        sentences = [f"{text(lead)} {sentence(text, [finding.loss])}"]
    else:
        sentences = [text("review.no_win_left")] if is_proved else []
    if finding.habit:
        return heading, [*sentences, text(f"habit.{finding.habit}.advice")]
    reason = explain(game, view_of(history.positions[finding.index]), finding.better, with_rival=False)
    return heading, [*sentences, text("review.better", reason=sentence(text, reason))]


def report_as_text(text: Texts, history: History, report: Report) -> str:
    """The verdict, and then a paragraph for each finding."""
    heading, sentences = verdict_words(text, history, report)
    paragraphs = [[heading, *sentences, text("review.cost", points=round(100 * report.cost))]]
    for finding in report.findings:
        heading, sentences = finding_words(text, history, finding, "review.printed_move")
        better = " ".join(map(str, finding.better[:_PRINTED_MOVES]))
        moves = text("review.moves", played=history.moves[finding.index], better=better)
        paragraphs.append([heading, *sentences, moves])
    return "\n".join("\n  ".join(lines) + "\n" for lines in paragraphs)
