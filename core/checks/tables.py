from sqlalchemy import Boolean, Column, Date, Float, ForeignKey, Index, String, Table

from core.storage.schema import Moment, client_column, metadata

checks = Table(
    "checks",
    metadata,
    Column("turn_id", String, ForeignKey("turns.id"), primary_key=True),
    client_column(),
    Column("simulated", Boolean, nullable=False),
    Column("specialist", String, nullable=False),
    # The turn's, in the client's time zone.
    Column("day", Date, nullable=False),
    Column("expires_at", Moment, nullable=False),
    # The turn's chance of being in this table is share × kept: it was drawn, and then not
    # thinned out of a full queue.
    Column("share", Float, nullable=False),
    Column("kept", Float, nullable=False),
    # Independent and uniform in [0, 1). Thinning keeps low lots, and low places are served first.
    Column("lot", Float, nullable=False),
    Column("place", Float, nullable=False),
    # waiting, then a verdict, skipped or expired.
    Column("status", String, nullable=False),
    Column("holder", String),
    Column("held_until", Moment),
    Column("skipped_by", String),
    # Of the latest verdict or skip.
    Column("judged_by", String),
    Column("judged_at", Moment),
    # The intent that the verdict corrected it to.
    Column("intent", String),
    Index(None, "status", "client_id"),
    Index(None, "client_id", "day"),
)
