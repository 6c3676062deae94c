// A breadth-first search goes over pairs of a cell and the set of keys held, a bit for each key.
#include <cctype>
#include <iostream>
#include <queue>

// A border of walls surrounds the grid, and a cell is row * WIDTH + column.
constexpr int WIDTH = 32, CELLS = WIDTH * WIDTH;
constexpr int STEPS[] = {-WIDTH, WIDTH, -1, 1};
static char grid[CELLS];
static bool seen[CELLS][1 << 6];

struct State {
    int cell, keys, steps;
};

static bool canEnter(char mark, int keys) {
    return std::isupper(mark) ? keys >> (mark - 'A') & 1 : mark != '#';
}

static int fewestSteps(int start, int allKeys) {
    seen[start][0] = true;
    std::queue<State> waiting;
    for (waiting.push({start, 0, 0}); !waiting.empty(); waiting.pop()) {
        const State now = waiting.front();
        if (now.keys == allKeys) return now.steps;
        for (int step : STEPS) {
            int cell = now.cell + step, keys = now.keys;
            if (!canEnter(grid[cell], keys)) continue;
            if (std::islower(grid[cell])) keys |= 1 << (grid[cell] - 'a');
            if (seen[cell][keys]) continue;
            seen[cell][keys] = true;
            waiting.push({cell, keys, now.steps + 1});
        }
    }
    return -1;
}

int main() {
    int rows, columns, keyCount, start = 0;
    std::cin >> rows >> columns >> keyCount;
    for (char& mark : grid) mark = '#';
    for (int row = 1; row <= rows; row++)
        for (int column = 1; column <= columns; column++) {
            int cell = row * WIDTH + column;
            std::cin >> grid[cell];
            if (grid[cell] == '@') start = cell;
        }
    std::cout << fewestSteps(start, (1 << keyCount) - 1) << '\n';
}
