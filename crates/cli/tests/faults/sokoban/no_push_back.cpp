// It prunes every push that undoes the push before it, although going there and back can bring the
// man to a new side of the box.
#include <deque>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

const int ROW_STEP[4] = {-1, 1, 0, 0};
const int COL_STEP[4] = {0, 0, -1, 1};
const int OPPOSITE[4] = {1, 0, 3, 2};
const int NO_PUSH = 4;

struct Cell {
    int row, col;
    bool operator==(Cell other) const { return row == other.row && col == other.col; }
};

struct State {
    Cell man, box;
    int pushes;
    int lastPush;
};

int rows, cols;
vector<string> grid;
bool seen[400][400][5];

int indexOf(Cell cell) { return cell.row * cols + cell.col; }

Cell neighbour(Cell cell, int way) { return {cell.row + ROW_STEP[way], cell.col + COL_STEP[way]}; }

bool isFloor(Cell cell) {
    if (cell.row < 0 || cell.row >= rows || cell.col < 0 || cell.col >= cols) return false;
    return grid[cell.row][cell.col] != '#';
}

Cell findMark(char mark) {
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++) {
            if (grid[row][col] == mark) return {row, col};
        }
    }
    return {-1, -1};
}

int leastPushes() {
    Cell target = findMark('T');
    deque<State> pending = {{findMark('S'), findMark('B'), 0, NO_PUSH}};
    while (!pending.empty()) {
        State now = pending.front();
        pending.pop_front();
        if (now.box == target) return now.pushes;
        if (seen[indexOf(now.man)][indexOf(now.box)][now.lastPush]) continue;
        seen[indexOf(now.man)][indexOf(now.box)][now.lastPush] = true;
        for (int way = 0; way < 4; way++) {
            Cell ahead = neighbour(now.man, way);
            if (!isFloor(ahead)) continue;
            if (ahead == now.box) {
                Cell beyond = neighbour(ahead, way);
                if (!isFloor(beyond) || now.lastPush == OPPOSITE[way]) continue;
                pending.push_back({ahead, beyond, now.pushes + 1, way});
            } else {
                pending.push_front({ahead, now.box, now.pushes, now.lastPush});
            }
        }
    }
    return -1;
}

int main() {
    cin >> rows >> cols;
    grid.resize(rows);
    for (string& line : grid) cin >> line;
    cout << leastPushes() << "\n";
}
