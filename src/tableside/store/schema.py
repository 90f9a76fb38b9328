"""The database as it is today. A change here needs a migration."""

import sqlalchemy as sa

metadata = sa.MetaData()


def _table_code() -> sa.Column[str]:
    return sa.Column("code", sa.ForeignKey("tables.code", ondelete="CASCADE"), primary_key=True)


# Each table as it stands.
tables = sa.Table(
    "tables",
    metadata,
    sa.Column("code", sa.Text, primary_key=True),
    sa.Column("seq", sa.Integer, nullable=False),
    sa.Column("record", sa.Text, nullable=False),
    sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
)

# Every move ever made. It holds secrets, and never reaches a client.
log = sa.Table(
    "log",
    metadata,
    _table_code(),
    sa.Column("seq", sa.Integer, primary_key=True),
    sa.Column("key", sa.Text),
    sa.Column("move", sa.Text, nullable=False),
    sa.Column("made_at", sa.DateTime(timezone=True), nullable=False),
    sa.UniqueConstraint("code", "key", name="log_key"),
)

# The game as it stood before each of its latest moves.
saves = sa.Table(
    "saves",
    metadata,
    _table_code(),
    sa.Column("seq", sa.Integer, primary_key=True),
    sa.Column("label", sa.Text, nullable=False),
    sa.Column("position", sa.Text, nullable=False),
)

events = sa.Table(
    "events",
    metadata,
    _table_code(),
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("in_story", sa.Boolean, nullable=False),
    sa.Column("stands_on", sa.Integer, nullable=False),
    sa.Column("slot", sa.Text),
    sa.Column("gone", sa.Boolean, nullable=False),
    sa.Column("body", sa.Text, nullable=False),
    sa.Index("events_latest", "code", "in_story", "id"),
    sa.Index("events_slot", "code", "slot"),
)

# Apart from the record, which is written with every move: one of these can be 5 MB.
random_tables = sa.Table(
    "random_tables",
    metadata,
    _table_code(),
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("body", sa.Text, nullable=False),
)

# What changes without a move, such as how far each seat has read.
notes = sa.Table(
    "notes",
    metadata,
    _table_code(),
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("body", sa.Text, nullable=False),
)

# Games that were uploaded as sheets. `maker` is the hash of the token that can change one.
uploads = sa.Table(
    "uploads",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("maker", sa.Text, nullable=False),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("cells", sa.Text, nullable=False),
    sa.Column("updated_at", sa.DateTime(timezone=True), nullable=False),
    sa.Index("uploads_maker", "maker"),
)

# Who is connected to each server that shares the database. A row lapses if its server dies.
servers = sa.Table(
    "servers",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("news", sa.Text, nullable=False),
    sa.Column("good_until", sa.Double, nullable=False),
)
