"""Small tabletop story games, played by friends from their phones."""
