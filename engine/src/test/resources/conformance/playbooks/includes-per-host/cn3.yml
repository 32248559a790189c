mine: 3
