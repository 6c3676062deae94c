// Wrong: it checks that the cell behind the box is floor, but not that the player can get there.
#include <iostream>
#include <queue>
#include <vector>

// A border of walls surrounds the grid, and a cell is row * WIDTH + column.
constexpr int WIDTH = 22, CELLS = WIDTH * WIDTH;
constexpr int STEPS[] = {-WIDTH, WIDTH, -1, 1};
static bool isFloor[CELLS];

static int fewestPushes(int start, int target) {
    std::vector<int> pushes(CELLS, -1);
    pushes[start] = 0;
    std::queue<int> waiting;
    for (waiting.push(start); !waiting.empty(); waiting.pop()) {
        const int box = waiting.front();
        for (int step : STEPS) {
            if (!isFloor[box - step] || !isFloor[box + step] || pushes[box + step] >= 0) continue;
            pushes[box + step] = pushes[box] + 1;
            waiting.push(box + step);
        }
    }
    return pushes[target];
}

int main() {
    int rows, columns, box = 0, target = 0;
    std::cin >> rows >> columns;
    for (int row = 1; row <= rows; row++)
        for (int column = 1; column <= columns; column++) {
            char mark;
            std::cin >> mark;
            int cell = row * WIDTH + column;
            isFloor[cell] = mark != '#';
            if (mark == 'B') box = cell;
            if (mark == 'T') target = cell;
        }
    std::cout << fewestPushes(box, target) << '\n';
}
