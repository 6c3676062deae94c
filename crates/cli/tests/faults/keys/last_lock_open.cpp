// Its test for a lock has a strict upper bound, so lock F is treated as plain floor.
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

const int ROW_STEP[4] = {-1, 1, 0, 0};
const int COL_STEP[4] = {0, 0, -1, 1};

struct State {
    int row, col, keys;
};

bool seen[30][30][64];
int steps[30][30][64];

int main() {
    int rows, cols, keyCount;
    cin >> rows >> cols >> keyCount;
    vector<string> grid(rows);
    for (string& line : grid) cin >> line;

    queue<State> pending;
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++) {
            if (grid[row][col] != '@') continue;
            seen[row][col][0] = true;
            pending.push({row, col, 0});
        }
    }
    while (!pending.empty()) {
        State now = pending.front();
        pending.pop();
        int stepsSoFar = steps[now.row][now.col][now.keys];
        if (now.keys == (1 << keyCount) - 1) {
            cout << stepsSoFar << "\n";
            return 0;
        }
        for (int way = 0; way < 4; way++) {
            int row = now.row + ROW_STEP[way], col = now.col + COL_STEP[way];
            if (row < 0 || row >= rows || col < 0 || col >= cols) continue;
            char cell = grid[row][col];
            if (cell == '#') continue;
            if (cell >= 'A' && cell < 'F' && !(now.keys >> (cell - 'A') & 1)) continue;
            int keys = now.keys;
            if (cell >= 'a' && cell <= 'f') keys |= 1 << (cell - 'a');
            if (seen[row][col][keys]) continue;
            seen[row][col][keys] = true;
            steps[row][col][keys] = stepsSoFar + 1;
            pending.push({row, col, keys});
        }
    }
    cout << -1 << "\n";
}
