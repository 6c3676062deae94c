// A 0-1 breadth-first search goes over the cells of the player and the box. Only a push costs 1.
#include <deque>
#include <iostream>

// A border of walls surrounds the grid, and a cell is row * WIDTH + column.
constexpr int WIDTH = 22, CELLS = WIDTH * WIDTH;
constexpr int STEPS[] = {-WIDTH, WIDTH, -1, 1};
static bool isFloor[CELLS], done[CELLS][CELLS];

struct State {
    int player, box, pushes;
};

static int fewestPushes(int player, int box, int target) {
    std::deque<State> waiting = {{player, box, 0}};
    while (!waiting.empty()) {
        const State now = waiting.front();
        waiting.pop_front();
        if (now.box == target) return now.pushes;
        if (done[now.player][now.box]) continue;
        done[now.player][now.box] = true;
        for (int step : STEPS) {
            const int ahead = now.player + step;
            if (!isFloor[ahead]) continue;
            if (ahead != now.box)
                waiting.push_front({ahead, now.box, now.pushes});
            else if (isFloor[ahead + step])
                waiting.push_back({ahead, ahead + step, now.pushes + 1});
        }
    }
    return -1;
}

int main() {
    int rows, columns, player = 0, box = 0, target = 0;
    std::cin >> rows >> columns;
    for (int row = 1; row <= rows; row++)
        for (int column = 1; column <= columns; column++) {
            char mark;
            std::cin >> mark;
            int cell = row * WIDTH + column;
            isFloor[cell] = mark != '#';
            if (mark == 'S') player = cell;
            if (mark == 'B') box = cell;
            if (mark == 'T') target = cell;
        }
    std::cout << fewestPushes(player, box, target) << '\n';
}
