// Wrong: the estimate counts the blank as a tile, so it cuts off the shortest paths.
#include <algorithm>
#include <cstdio>
#include <cstdlib>

// Lines 0 to 3 are the rows and 4 to 7 the columns. Each holds its tiles, four bits apiece.
static int lines[8];
static unsigned char cost[8][1 << 16];

// The moves across this line that its tiles need: to reach their own lines, and to pass each other.
static int lineCost(int line, int tiles) {
    int moves = 0, staying = 0, inOrder = 0;
    int longest[4] = {};  // the most tiles in order so far, by the place of the last
    for (int at = 0; at < 4; at++) {
        int tile = tiles >> 4 * at & 15;
        int home = (tile + 15) % 16;
        int homeLine = line < 4 ? home / 4 : 4 + home % 4, place = line < 4 ? home % 4 : home / 4;
        moves += std::abs(homeLine - line);
        if (homeLine != line) continue;
        staying++;
        longest[place] = 1 + *std::max_element(longest, longest + place + 1);
        inOrder = std::max(inOrder, longest[place]);
    }
    return moves + 2 * (staying - inOrder);
}

// Puts a tile in an empty cell, or takes it out again.
static void toggle(int cell, int tile) {
    lines[cell / 4] ^= tile << 4 * (cell % 4);
    lines[4 + cell % 4] ^= tile << 4 * (cell / 4);
}

static bool solves(int blank, int previous, int movesLeft) {
    int estimate = 0;
    for (int line = 0; line < 8; line++) estimate += cost[line][lines[line]];
    if (estimate > movesLeft) return false;
    if (estimate == 0) return true;
    for (int cell : {blank - 4, blank - 1, blank + 1, blank + 4}) {
        if (cell < 0 || cell > 15 || cell == previous) continue;
        if (cell / 4 != blank / 4 && cell % 4 != blank % 4) continue;
        int tile = lines[cell / 4] >> 4 * (cell % 4) & 15;
        toggle(cell, tile), toggle(blank, tile);
        bool found = solves(cell, blank, movesLeft - 1);
        toggle(cell, tile), toggle(blank, tile);
        if (found) return true;
    }
    return false;
}

int main() {
    for (int line = 0; line < 8; line++)
        for (int tiles = 0; tiles < 1 << 16; tiles++) cost[line][tiles] = lineCost(line, tiles);
    int blank = 0;
    for (int cell = 0, tile; cell < 16 && scanf("%d", &tile) == 1; cell++) {
        toggle(cell, tile);
        if (tile == 0) blank = cell;
    }
    // Each move changes the colour of the blank's cell on a chessboard, which fixes the parity.
    int moves = (blank / 4 + blank % 4) % 2;
    while (!solves(blank, -1, moves)) moves += 2;
    printf("%d\n", moves);
}
