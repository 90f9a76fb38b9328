"""What any game may pick up: playing cards, and the sums that they make."""
