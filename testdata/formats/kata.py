board = [" 00 ",
         " 000"]
pieces = [(1, 2), (1, 2), (1, 1)]
print(solve_puzzle(board, pieces))
