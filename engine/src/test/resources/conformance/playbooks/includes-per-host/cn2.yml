mine: 2
