"""Preparing a fight: exact odds, a forecast of who wins, and how large a horde a party can take."""

from hordekeeper.forecast.forecasting import forecast
from hordekeeper.forecast.results import Forecast, Outlook
from hordekeeper.forecast.sizing import Sizing, size_up

__all__ = ["Forecast", "Outlook", "Sizing", "forecast", "size_up"]
