// Lights Out as a contestant solves it: try every top row, and chase the lights down from there.
// Usage: chase_lights SIDE < cases
#include <cstdio>
#include <cstdlib>

int main(int, char **arguments) {
    const int side = atoi(arguments[1]);
    const unsigned whole_row = (1u << side) - 1;
    int cases;
    if (scanf("%d", &cases) != 1) return 1;
    while (cases--) {
        unsigned rows[32] = {};
        for (int cell = 0; cell < side * side; cell++) {
            unsigned light;
            if (scanf("%u", &light) != 1) return 1;
            rows[cell / side] |= light << (cell % side);
        }
        int fewest = -1;
        for (unsigned top = 0; top <= whole_row; top++) {
            unsigned above = 0, pressed = top;
            int presses = 0;
            for (int row = 0; row < side; row++) {
                presses += __builtin_popcount(pressed);
                unsigned lit = rows[row] ^ above ^ pressed ^ (pressed << 1) ^ (pressed >> 1);
                above = pressed;
                pressed = lit & whole_row;
            }
            if (pressed == 0 && (fewest < 0 || presses < fewest)) fewest = presses;
        }
        printf("%d\n", fewest);
    }
}
