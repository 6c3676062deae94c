// Wrong: it aims for a white board only, though a black one may be nearer.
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
        if (after == 0) best = std::min(best, moves);
    }
    if (best == NONE)
        std::cout << "Impossible\n";
    else
        std::cout << best << '\n';
}
