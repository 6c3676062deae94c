// One search from the goal notes a move towards it for each board; each answer follows those moves.
#include <algorithm>
#include <array>
#include <iostream>
#include <queue>
#include <string>
#include <utility>

typedef std::array<char, 9> Board;
static const Board GOAL = {{'1', '2', '3', '4', '5', '6', '7', '8', 'x'}};
static const std::string NAMES = "udlr";  // a move's opposite differs in the lowest bit
static const int STEP[] = {-3, 3, -1, 1};
static signed char towards[362880];  // by Lehmer rank; -1 where the goal is out of reach

static int rank(const Board& board) {
    int result = 0;
    for (int cell = 0; cell < 8; cell++) {
        int smaller = 0;
        for (int later = cell + 1; later < 9; later++) smaller += board[later] < board[cell];
        result = result * (9 - cell) + smaller;
    }
    return result;
}

// Moves the blank, unless that would take it off the board.
static bool slide(Board& board, int move) {
    int blank = std::find(board.begin(), board.end(), 'x') - board.begin();
    int cell = blank + STEP[move];
    if (cell < 0 || cell > 8 || (move >= 2 && cell / 3 != blank / 3)) return false;
    std::swap(board[blank], board[cell]);
    return true;
}

static bool read(Board& board) {
    for (char& tile : board) std::cin >> tile;
    return bool(std::cin);
}

int main() {
    std::fill_n(towards, 362880, -1);
    towards[rank(GOAL)] = 0;
    std::queue<Board> waiting;
    for (waiting.push(GOAL); !waiting.empty(); waiting.pop())
        for (int move = 0; move < 4; move++) {
            Board next = waiting.front();
            if (!slide(next, move)) continue;
            signed char& known = towards[rank(next)];
            if (known < 0) known = move ^ 1, waiting.push(next);
        }
    for (Board board; read(board);) {
        if (towards[rank(board)] < 0) {
            std::cout << "unsolvable\n";
            continue;
        }
        while (board != GOAL) {
            int move = towards[rank(board)];
            std::cout << NAMES[move];
            slide(board, move);
        }
        std::cout << '\n';
    }
}
