"""Preparing a fight: exact odds, a forecast of who wins, and how to make the fight as hard as it should be."""

from hordekeeper.forecast.balancing.sizing import Sizing, size_up
from hordekeeper.forecast.balancing.tuning import Change, suggest_changes
from hordekeeper.forecast.forecasting import forecast
from hordekeeper.forecast.results import Forecast, Outlook

__all__ = ["Change", "Forecast", "Outlook", "Sizing", "forecast", "size_up", "suggest_changes"]
