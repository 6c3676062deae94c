// Wrong: the deepening starts at one move, so a board that is already solved is answered 1.
#include <cstdlib>
#include <iostream>
#include <string>
#include <utility>

static const std::string GOAL = "123804765";
static std::string board;
static int home[9];

static int apart(int a, int b) { return std::abs(a / 3 - b / 3) + std::abs(a % 3 - b % 3); }

static bool solves(int blank, int previous, int estimate, int movesLeft) {
    if (estimate > movesLeft) return false;
    if (estimate == 0) return true;
    for (int cell : {blank - 3, blank - 1, blank + 1, blank + 3}) {
        if (cell < 0 || cell > 8 || cell == previous || apart(cell, blank) != 1) continue;
        int target = home[board[cell] - '0'];
        int after = estimate - apart(cell, target) + apart(blank, target);
        std::swap(board[blank], board[cell]);
        bool found = solves(cell, blank, after, movesLeft - 1);
        std::swap(board[blank], board[cell]);
        if (found) return true;
    }
    return false;
}

int main() {
    std::cin >> board;
    for (int cell = 0; cell < 9; cell++) home[GOAL[cell] - '0'] = cell;
    int estimate = 0;
    for (int cell = 0; cell < 9; cell++)
        if (board[cell] != '0') estimate += apart(cell, home[board[cell] - '0']);
    int moves = 1;
    while (!solves(board.find('0'), -1, estimate, moves)) moves++;
    std::cout << moves << '\n';
}
