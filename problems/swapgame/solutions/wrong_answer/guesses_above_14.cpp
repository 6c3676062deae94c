// Wrong: the search stops after 14 moves and answers 15 for anything deeper.
#include <cstdint>
#include <cstdio>
#include <vector>

typedef uint64_t Grid;  // four bits a cell, tiles from 0
static const Grid GOAL = 0x876543210;
static unsigned char ones[512];
static char owner[362880];  // the side that has reached each grid, 1 or 2, by Lehmer rank

static int rank(Grid grid) {
    int result = 0, seen = 0;
    for (int cell = 0; cell < 8; cell++, grid >>= 4) {
        int tile = grid & 15;
        result = result * (9 - cell) + tile - ones[seen & ((1 << tile) - 1)];
        seen |= 1 << tile;
    }
    return result;
}

static Grid swapped(Grid grid, int a, int b) {
    Grid difference = (grid >> 4 * a ^ grid >> 4 * b) & 15;
    return grid ^ difference << 4 * a ^ difference << 4 * b;
}

static int fewestMoves(Grid start) {
    if (start == GOAL) return 0;
    std::vector<Grid> layers[2] = {{start}, {GOAL}};
    owner[rank(start)] = 1;
    owner[rank(GOAL)] = 2;
    for (int moves = 1; moves <= 14; moves++) {
        int side = moves % 2;
        std::vector<Grid> next;
        for (Grid grid : layers[side])
            for (int cell = 0; cell < 9; cell++)
                for (int step : {1, 3}) {
                    if (step == 1 ? cell % 3 == 2 : cell >= 6) continue;
                    Grid after = swapped(grid, cell, cell + step);
                    char& reached = owner[rank(after)];
                    if (reached == side + 1) continue;
                    if (reached) return moves;
                    reached = side + 1;
                    next.push_back(after);
                }
        layers[side].swap(next);
    }
    return 15;
}

int main() {
    for (int set = 1; set < 512; set++) ones[set] = ones[set / 2] + set % 2;
    Grid start = 0;
    for (int cell = 0, tile; cell < 9 && scanf("%d", &tile) == 1; cell++)
        start |= Grid(tile - 1) << 4 * cell;
    printf("%d\n", fewestMoves(start));
}
