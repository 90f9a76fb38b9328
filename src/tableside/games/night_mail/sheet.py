"""The entry point. The whole game is the sheet, and beside it are only its cover and colours."""

from pathlib import Path

SHEET = Path(__file__).with_name("night-mail.csv")
