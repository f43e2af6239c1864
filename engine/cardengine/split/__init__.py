"""Split: the position, its legal moves, the reasons for refusing others, the score pad and the game."""
