"""FitWell: find three hidden colours and their order in five rows, from clues that count them."""
