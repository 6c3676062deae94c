// Right, but too slow: a depth-first search enters a cell again whenever it finds a shorter way.
#include <algorithm>
#include <iostream>
#include <stack>
#include <string>

// A border of walls surrounds the grid, and a cell is row * WIDTH + column.
constexpr int WIDTH = 1002, CELLS = WIDTH * WIDTH;
constexpr int STEPS[] = {-WIDTH, WIDTH, -1, 1};
static bool isFloor[CELLS], seen[CELLS];
static int enteredBy[CELLS], fewestSteps[CELLS];

static void search(int start) {
    seen[start] = true;
    std::stack<int> waiting;
    waiting.push(start);
    while (!waiting.empty()) {
        const int cell = waiting.top(), steps = fewestSteps[cell] + 1;
        waiting.pop();
        for (int way = 0; way < 4; way++) {
            int next = cell + STEPS[way];
            if (!isFloor[next] || (seen[next] && fewestSteps[next] <= steps)) continue;
            seen[next] = true;
            fewestSteps[next] = steps;
            enteredBy[next] = way;
            waiting.push(next);
        }
    }
}

int main() {
    std::ios::sync_with_stdio(false);
    int rows, columns, start = 0, goal = 0;
    std::cin >> rows >> columns;
    for (int row = 1; row <= rows; row++)
        for (int column = 1; column <= columns; column++) {
            char mark;
            std::cin >> mark;
            int cell = row * WIDTH + column;
            isFloor[cell] = mark != '#';
            if (mark == 'A') start = cell;
            if (mark == 'B') goal = cell;
        }
    search(start);
    if (!seen[goal]) {
        std::cout << "NO\n";
        return 0;
    }
    std::string route;
    for (int cell = goal; cell != start; cell -= STEPS[enteredBy[cell]])
        route += "UDLR"[enteredBy[cell]];
    std::reverse(route.begin(), route.end());
    std::cout << "YES\n" << route.size() << '\n' << route << '\n';
}
