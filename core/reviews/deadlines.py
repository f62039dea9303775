"""By when a review should be decided."""

from datetime import datetime, timedelta

from core.config.schema import Config


def deadline(config: Config, opened: datetime) -> datetime:
    return opened + timedelta(minutes=config.review.overdue_minutes)
