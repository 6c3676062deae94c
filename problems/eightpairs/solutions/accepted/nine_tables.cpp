// Renaming the tiles leaves one start for each cell of the blank: search once from each, in order.
#include <cstdint>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

typedef uint64_t Board;  // four bits a cell; the blank is 0
static const std::string NAMES = "dlru";  // in dictionary order
static const int STEP[] = {3, -1, 1, -3};
static const char UNSEEN = 4, START = 5;
static unsigned char ones[512];

static int rank(Board board) {
    int result = 0, seen = 0;
    for (int cell = 0; cell < 8; cell++, board >>= 4) {
        int tile = board & 15;
        result = result * (9 - cell) + tile - ones[seen & ((1 << tile) - 1)];
        seen |= 1 << tile;
    }
    return result;
}

static Board slide(Board board, int blank, int cell) {
    Board tile = board >> 4 * cell & 15;
    return board ^ tile << 4 * cell ^ tile << 4 * blank;
}

// The last move of the first shortest sequence to each board, by Lehmer rank.
static std::vector<char> search(Board start, int startBlank) {
    std::vector<char> last(362880, UNSEEN);
    last[rank(start)] = START;
    std::vector<std::pair<Board, int>> queue{{start, startBlank}};
    queue.reserve(181440);
    for (size_t head = 0; head < queue.size(); head++)
        for (int move = 0; move < 4; move++) {
            int blank = queue[head].second, cell = blank + STEP[move];
            if (cell < 0 || cell > 8 || (cell / 3 != blank / 3 && cell % 3 != blank % 3)) continue;
            Board next = slide(queue[head].first, blank, cell);
            char& known = last[rank(next)];
            if (known == UNSEEN) known = move, queue.emplace_back(next, cell);
        }
    return last;
}

// Numbers the tiles of a board in the order that they have in `start`.
static Board renamed(const std::string& text, std::string start) {
    start = 'X' + start.erase(start.find('X'), 1);
    Board board = 0;
    for (int cell = 0; cell < 9; cell++) board |= Board(start.find(text[cell])) << 4 * cell;
    return board;
}

int main() {
    for (int set = 1; set < 512; set++) ones[set] = ones[set / 2] + set % 2;
    std::vector<char> tables[9];
    int cases;
    std::cin >> cases;
    for (int number = 1; number <= cases; number++) {
        std::string start, goal, moves;
        std::cin >> start >> goal;
        std::vector<char>& last = tables[start.find('X')];
        if (last.empty()) last = search(renamed(start, start), start.find('X'));
        Board board = renamed(goal, start);
        for (int blank = goal.find('X'), move; (move = last[rank(board)]) != START;) {
            moves = NAMES[move] + moves;
            board = slide(board, blank, blank - STEP[move]);
            blank -= STEP[move];
        }
        std::cout << "Case " << number << ": " << moves.size() << '\n' << moves << '\n';
    }
}
