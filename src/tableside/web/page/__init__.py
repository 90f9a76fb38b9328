"""The table page: a view is laid out in fragments, and only new ones are drawn and sent."""
