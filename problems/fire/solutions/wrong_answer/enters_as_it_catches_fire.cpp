// Wrong: it allows a step into a cell in the very minute that the cell catches fire.
#include <iostream>
#include <queue>
#include <string>
#include <vector>

constexpr int NEVER = 1000000000;
constexpr char OUTSIDE = ' ';

// A border of outside cells surrounds the grid, and a cell is row * width + column.
struct Building {
    int width;
    std::string cells;
};

static Building readBuilding() {
    int rows, columns;
    std::cin >> rows >> columns;
    const std::string border(columns + 2, OUTSIDE);
    std::string cells = border, line;
    for (int row = 0; row < rows && std::cin >> line; row++) cells += OUTSIDE + line + OUTSIDE;
    return {columns + 2, cells + border};
}

static std::vector<int> burningTimes(const Building& building) {
    const auto& [width, cells] = building;
    std::vector<int> burnsAt(cells.size(), NEVER);
    std::queue<int> waiting;
    for (size_t cell = 0; cell < cells.size(); cell++)
        if (cells[cell] == 'F') {
            burnsAt[cell] = 0;
            waiting.push(cell);
        }
    for (; !waiting.empty(); waiting.pop()) {
        const int cell = waiting.front();
        for (int next : {cell - width, cell + width, cell - 1, cell + 1}) {
            if (cells[next] == OUTSIDE || cells[next] == '#' || burnsAt[next] != NEVER) continue;
            burnsAt[next] = burnsAt[cell] + 1;
            waiting.push(next);
        }
    }
    return burnsAt;
}

static int escapeTime(const Building& building) {
    const auto& [width, cells] = building;
    const std::vector<int> burnsAt = burningTimes(building);
    std::vector<int> reachedAt(cells.size(), NEVER);
    const int start = cells.find('J');
    reachedAt[start] = 0;
    std::queue<int> waiting;
    for (waiting.push(start); !waiting.empty(); waiting.pop()) {
        const int cell = waiting.front(), arrival = reachedAt[cell] + 1;
        for (int next : {cell - width, cell + width, cell - 1, cell + 1}) {
            if (cells[next] == OUTSIDE) return arrival;
            if (cells[next] == '#' || reachedAt[next] != NEVER) continue;
            if (burnsAt[next] < arrival) continue;
            reachedAt[next] = arrival;
            waiting.push(next);
        }
    }
    return NEVER;
}

int main() {
    std::ios::sync_with_stdio(false);
    int cases;
    for (std::cin >> cases; cases > 0; cases--) {
        const int time = escapeTime(readBuilding());
        std::cout << (time == NEVER ? "IMPOSSIBLE" : std::to_string(time)) << '\n';
    }
}
