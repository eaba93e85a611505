import pytest

from patience.rules import GAMES
from tests.patience.rules.positions import GAMES_OF_1994


@pytest.fixture(params=GAMES_OF_1994)
def game(request):
    return GAMES[request.param]
