// Wrong: it gives up one move late, so a board that needs 16 is not answered -1.
#include <iostream>
#include <string>
#include <utility>
#include <vector>

static const std::string GOAL = "11111" "01111" "00*11" "00001" "00000";
static const int LIMIT = 15;
static const int JUMPS[][2] = {{-2, -1}, {-2, 1}, {-1, -2}, {-1, 2},
                               {1, -2},  {1, 2},  {2, -1},  {2, 1}};
static std::vector<int> reach[25];
static std::string board(25, ' ');

static bool solves(int blank, int previous, int misplaced, int movesLeft) {
    if (misplaced == 0) return true;
    for (int cell : reach[blank]) {
        int after = misplaced - (board[cell] != GOAL[cell]) + (board[cell] != GOAL[blank]);
        if (cell == previous || after >= movesLeft) continue;
        std::swap(board[blank], board[cell]);
        bool found = solves(cell, blank, after, movesLeft - 1);
        std::swap(board[blank], board[cell]);
        if (found) return true;
    }
    return false;
}

static int fewestMoves() {
    int misplaced = 0;
    for (int cell = 0; cell < 25; cell++)
        misplaced += board[cell] != '*' && board[cell] != GOAL[cell];
    for (int moves = 0;; moves++) {
        if (solves(board.find('*'), -1, misplaced, moves)) return moves;
        if (moves > LIMIT) return -1;
    }
}

int main() {
    for (int cell = 0; cell < 25; cell++)
        for (const auto& jump : JUMPS) {
            int row = cell / 5 + jump[0], column = cell % 5 + jump[1];
            if (row >= 0 && row < 5 && column >= 0 && column < 5)
                reach[cell].push_back(5 * row + column);
        }
    int cases;
    for (std::cin >> cases; cases--;) {
        for (char& piece : board) std::cin >> piece;
        std::cout << fewestMoves() << '\n';
    }
}
