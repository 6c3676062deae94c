// Wrong: it takes every board to be solvable, and prints its starting bound when one is not.
#include <algorithm>
#include <bitset>
#include <iostream>

static const int NONE = 17;

// The pieces that a move at this cell turns over, a bit for each.
static int cross(int cell) {
    int pieces = 1 << cell;
    if (cell >= 4) pieces |= 1 << (cell - 4);
    if (cell < 12) pieces |= 1 << (cell + 4);
    if (cell % 4 > 0) pieces |= 1 << (cell - 1);
    if (cell % 4 < 3) pieces |= 1 << (cell + 1);
    return pieces;
}

int main() {
    int black = 0, best = NONE;
    char piece;
    for (int cell = 0; cell < 16 && std::cin >> piece; cell++) black |= (piece == 'b') << cell;
    for (int chosen = 0; chosen < 1 << 16; chosen++) {
        int after = black;
        for (int cell = 0; cell < 16; cell++)
            if (chosen >> cell & 1) after ^= cross(cell);
        int moves = std::bitset<16>(chosen).count();
        if (after == 0 || after == 0xffff) best = std::min(best, moves);
    }
    std::cout << best << '\n';
}
