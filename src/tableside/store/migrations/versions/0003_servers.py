"""The servers that share a database."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "servers",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("news", sa.Text, nullable=False),
        sa.Column("good_until", sa.Double, nullable=False),
    )
