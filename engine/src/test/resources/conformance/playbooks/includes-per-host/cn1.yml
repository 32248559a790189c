mine: 1
