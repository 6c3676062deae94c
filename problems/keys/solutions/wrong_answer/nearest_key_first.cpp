// Wrong: it always fetches the nearest key next, though another order may take fewer steps in all.
#include <cctype>
#include <iostream>
#include <queue>
#include <vector>

// A border of walls surrounds the grid, and a cell is row * WIDTH + column.
constexpr int WIDTH = 32, CELLS = WIDTH * WIDTH;
constexpr int STEPS[] = {-WIDTH, WIDTH, -1, 1};
static char grid[CELLS];

struct State {
    int cell, keys, steps;
};

static bool canEnter(char mark, int keys) {
    return std::isupper(mark) ? keys >> (mark - 'A') & 1 : mark != '#';
}

// The result has -1 steps if no new key can be reached.
static State fetchNearestKey(State from) {
    std::vector<bool> seen(CELLS);
    seen[from.cell] = true;
    std::queue<State> waiting;
    for (waiting.push(from); !waiting.empty(); waiting.pop()) {
        const State now = waiting.front();
        if (now.keys != from.keys) return now;
        for (int step : STEPS) {
            int cell = now.cell + step, keys = now.keys;
            if (!canEnter(grid[cell], keys) || seen[cell]) continue;
            if (std::islower(grid[cell])) keys |= 1 << (grid[cell] - 'a');
            seen[cell] = true;
            waiting.push({cell, keys, now.steps + 1});
        }
    }
    return {from.cell, from.keys, -1};
}

static int fewestSteps(int start, int allKeys) {
    State now = {start, 0, 0};
    while (now.keys != allKeys && now.steps >= 0) now = fetchNearestKey(now);
    return now.steps;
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
