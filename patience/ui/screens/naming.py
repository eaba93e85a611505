"""The texts that announce a result, and the prompt for the player's name."""

from patience.session import Result

from ..widgets.context import Context
from ..widgets.painter import clock_text
from ..widgets.prompt import Prompt
from ..widgets.screen import Action
from .result_list import NAME_LENGTH

_ASKED_FOR = "name_asked_for"  # the setting with the key of the result whose name is being entered


def title_and_message(context: Context, result: Result) -> tuple[str, str]:
    text, topic = context.text, result.outcome
    if context.classic and topic == "lost":  # the 1994 program does not notice a dead end
        topic = "abandoned"
    message = "message.practice" if result.practice else f"message.{topic}"
    return text(f"title.{topic}"), text(message, score=result.score, time=clock_text(result.seconds))


def name_prompt(context: Context, result: Result, then: Action | None = None) -> Prompt:
    """The prompt for the name of a result that has a place in the high scores."""

    def accept() -> None:
        context.lobby.sign(result, prompt.value.strip())
        context.options.remember(_ASKED_FOR, "")
        if then:
            then()

    text, (title, message) = context.text, title_and_message(context, result)
    ranking = text(
        "message.ranked_aided" if result.aided else "message.ranked", place=context.lobby.place_of(result)
    )
    pad = text("language.letters")
    prompt = Prompt(context, title, f"{message}\n{ranking}", {"ok": accept}, limit=NAME_LENGTH, pad=pad)
    prompt.suggest(context.lobby.last_name)
    return prompt


def expect_name(context: Context, result: Result) -> None:
    """Remember that this result needs a name, in case the program ends before one is entered."""
    context.options.remember(_ASKED_FOR, result.key)


def name_still_owed(context: Context) -> Result | None:
    """The result whose name was being entered when the program last ended, if any."""
    key = "" if context.classic else context.options.remembered(_ASKED_FOR)
    result = context.lobby.unnamed_result() if key else None
    return result if result and result.key == key else None
