// The baseline for the 15-puzzle: IDA* with Manhattan distance, updated move by move, and no
// move that undoes the last. Reads boards of 16 tiles, and prints each distance to 0 1 ... 15.
#include <cstdio>
#include <cstdlib>

static int tiles[16], steps[16][16], neighbours[16][5];

static bool search(int blank, int previous, int estimate, int left) {
    if (estimate == 0) return true;
    for (const int* next = neighbours[blank]; *next >= 0; next++) {
        if (*next == previous) continue;
        int tile = tiles[*next], after = estimate + steps[tile][blank] - steps[tile][*next];
        if (after >= left) continue;
        tiles[blank] = tile;
        if (search(*next, blank, after, left - 1)) return true;
        tiles[*next] = tile;
    }
    return false;
}

int main() {
    for (int a = 0; a < 16; a++) {
        int count = 0;
        for (int b = 0; b < 16; b++) {
            steps[a][b] = abs(a / 4 - b / 4) + abs(a % 4 - b % 4);
            if (steps[a][b] == 1) neighbours[a][count++] = b;
        }
        neighbours[a][count] = -1;
    }
    for (;;) {
        int blank = 0, estimate = 0;
        for (int cell = 0; cell < 16; cell++) {
            if (scanf("%d", &tiles[cell]) != 1) return 0;
            if (tiles[cell]) estimate += steps[tiles[cell]][cell];
            else blank = cell;
        }
        int bound = estimate;
        while (!search(blank, -1, estimate, bound)) bound += 2;
        printf("%d\n", bound);
    }
}
