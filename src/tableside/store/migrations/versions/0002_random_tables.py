"""A group's own random tables."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    table = sa.ForeignKey("tables.code", ondelete="CASCADE")
    op.create_table(
        "random_tables",
        sa.Column("code", sa.Text, table, primary_key=True),
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("body", sa.Text, nullable=False),
    )
