let board = [' 00 ',
             ' 000'];
let pieces = [[1,2], [1,2], [1,1]];
solve_puzzle(board, pieces);
