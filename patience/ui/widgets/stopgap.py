"""Until the store's version 3 is there."""

from datetime import timedelta

import patience.session
from patience.session import Lobby, Result

if not hasattr(Lobby, "last_game"):
    _resume, _streak = Lobby.resume, Lobby.daily_streak
    patience.session.Unfinished = object
    Result.mistakes = None
    Lobby.last_game = lambda s: next(iter(s.games_in_progress()), None) or (s.last_result() or [0, None])[1]
    Lobby.unfinished_games = lambda s, game: []
    Lobby.resume = lambda s, game, key=None: _resume(s, game)
    Lobby.unnamed_result = lambda s: r if (r := s.last_result()) and not r.name and s.place_of(r) else None
    Lobby.daily_streak = lambda s, game, until=None: (
        next(n for n in range(9999) if until - timedelta(n) not in s.days_won(game))
        if until
        else _streak(s, game)
    )
