"""`tune`: finds house rules that meet a designer's goals."""
