// Right, but too slow: Dijkstra's algorithm settles every state, and scans them all to pick each.
#include <algorithm>
#include <iostream>
#include <vector>

// A border of walls surrounds the grid, and a cell is row * WIDTH + column.
constexpr int WIDTH = 22, CELLS = WIDTH * WIDTH;
constexpr int STEPS[] = {-WIDTH, WIDTH, -1, 1};
static bool isFloor[CELLS];

// A state is box * CELLS + player.
constexpr int STATES = CELLS * CELLS, NEVER = 1000000000;

static int fewestPushes(int firstPlayer, int firstBox, int target) {
    std::vector<int> pushes(STATES, NEVER);
    std::vector<char> done(STATES);
    pushes[firstBox * CELLS + firstPlayer] = 0;
    int fewest = NEVER;
    while (true) {
        int nearest = -1, least = NEVER;
        for (int state = 0; state < STATES; state++)
            if (!done[state] && pushes[state] < least) {
                nearest = state;
                least = pushes[state];
            }
        if (nearest < 0) return fewest == NEVER ? -1 : fewest;
        done[nearest] = true;
        const int box = nearest / CELLS, player = nearest % CELLS;
        if (box == target) fewest = std::min(fewest, least);
        for (int step : STEPS) {
            const int ahead = player + step, nextBox = ahead == box ? box + step : box;
            if (!isFloor[ahead] || !isFloor[nextBox]) continue;
            int& known = pushes[nextBox * CELLS + ahead];
            known = std::min(known, least + (ahead == box));
        }
    }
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
