"""Tables, their logs, their saves and their events."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("code", sa.Text, primary_key=True),
        sa.Column("seq", sa.Integer, nullable=False),
        sa.Column("record", sa.Text, nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "log",
        _table_code(),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("key", sa.Text),
        sa.Column("move", sa.Text, nullable=False),
        sa.Column("made_at", sa.DateTime(timezone=True), nullable=False),
        sa.UniqueConstraint("code", "key", name="log_key"),
    )
    op.create_table(
        "saves",
        _table_code(),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("position", sa.Text, nullable=False),
    )
    op.create_table(
        "events",
        _table_code(),
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("in_story", sa.Boolean, nullable=False),
        sa.Column("stands_on", sa.Integer, nullable=False),
        sa.Column("slot", sa.Text),
        sa.Column("gone", sa.Boolean, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_index("events_latest", "events", ["code", "in_story", "id"])
    op.create_index("events_slot", "events", ["code", "slot"])


def _table_code() -> sa.Column[str]:
    table = sa.ForeignKey("tables.code", ondelete="CASCADE")
    return sa.Column("code", sa.Text, table, primary_key=True)
