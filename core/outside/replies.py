"""What an app is told of its review, by polling or by webhook."""

from datetime import datetime
from typing import Any, Literal, Self

from pydantic import BaseModel, Field
from sqlalchemy import Connection

from core.deliveries.webhooks import queue_webhook
from core.outside.formats import write_resume
from core.outside.records import Ending, Format
from core.reviews.records import OutsideReview


class Reply(BaseModel):
    id: str
    client: str
    app: str
    format: Format
    interrupt_id: str | None
    thread_id: str | None
    status: Literal["pending"] | Ending
    resume: Any = Field(description="For Command(resume=…). Null unless the status is decided")
    resume_by_id: dict[str, Any] | None = Field(
        description="The same under the interrupt's id, to merge with those of parallel interrupts"
    )
    note: str | None
    decided_by: str | None
    decided_at: datetime | None
    due_at: datetime | None
    created_at: datetime

    @classmethod
    def of(cls, review: OutsideReview) -> Self:
        details, answer = review.details, review.decision_targets
        resume = by_id = None
        if answer and answer.ending == "decided":
            resume = write_resume(details.format, details.actions, answer.actions)
            by_id = {review.interrupt_id: resume} if review.interrupt_id else None
        return cls(
            id=review.id,
            client=review.client,
            app=details.app,
            format=details.format,
            interrupt_id=review.interrupt_id,
            thread_id=details.thread_id,
            status=answer.ending if answer else "pending",
            resume=by_id if by_id and details.format == "langchain_per_call" else resume,
            resume_by_id=by_id,
            note=review.decision_text,
            decided_by=review.decided_by,
            decided_at=review.decided_at,
            due_at=review.due_at,
            created_at=review.created_at,
        )


def tell_app(db: Connection, review: OutsideReview, verb: str) -> None:
    text = f"{review.decided_by} {verb} “{review.subject}”."
    payload = Reply.of(review).model_dump() | {"review_id": review.id, "text": text}
    name = review.details.webhook
    queue_webhook(db, review.client_id, "review.decided", payload, key=review.id, name=name)
