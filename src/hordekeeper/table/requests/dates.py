"""The store's times, which are in UTC, as the GM's calendar has them."""

from datetime import datetime


def local_date(moment: str) -> str:
    try:
        return datetime.fromisoformat(moment).astimezone().date().isoformat()
    except (ValueError, OverflowError):
        return "on an unknown day"
