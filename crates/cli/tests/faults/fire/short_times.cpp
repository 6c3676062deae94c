// It keeps the times of burning in 16-bit integers, which cannot hold the times of a long winding
// maze.
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

const int ROW_STEP[4] = {-1, 1, 0, 0};
const int COL_STEP[4] = {0, 0, -1, 1};
const unsigned short NEVER = 65535;

struct Visit {
    int row, col, time;
};

int rows, cols;
vector<string> grid;
vector<vector<unsigned short>> burnsAt;

bool isInside(int row, int col) { return row >= 0 && row < rows && col >= 0 && col < cols; }

void spreadFire() {
    burnsAt.assign(rows, vector<unsigned short>(cols, NEVER));
    queue<Visit> flames;
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++) {
            if (grid[row][col] != 'F') continue;
            burnsAt[row][col] = 0;
            flames.push({row, col, 0});
        }
    }
    while (!flames.empty()) {
        Visit now = flames.front();
        flames.pop();
        for (int way = 0; way < 4; way++) {
            int row = now.row + ROW_STEP[way], col = now.col + COL_STEP[way];
            if (!isInside(row, col) || grid[row][col] == '#') continue;
            if (burnsAt[row][col] != NEVER) continue;
            burnsAt[row][col] = now.time + 1;
            flames.push({row, col, now.time + 1});
        }
    }
}

int escapeTime() {
    vector<vector<bool>> seen(rows, vector<bool>(cols, false));
    queue<Visit> pending;
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++) {
            if (grid[row][col] != 'J') continue;
            seen[row][col] = true;
            pending.push({row, col, 0});
        }
    }
    while (!pending.empty()) {
        Visit now = pending.front();
        pending.pop();
        for (int way = 0; way < 4; way++) {
            int row = now.row + ROW_STEP[way], col = now.col + COL_STEP[way];
            if (!isInside(row, col)) return now.time + 1;
            if (grid[row][col] == '#' || seen[row][col]) continue;
            if (burnsAt[row][col] <= now.time + 1) continue;
            seen[row][col] = true;
            pending.push({row, col, now.time + 1});
        }
    }
    return -1;
}

int main() {
    ios::sync_with_stdio(false);
    int caseCount;
    cin >> caseCount;
    while (caseCount--) {
        cin >> rows >> cols;
        grid.assign(rows, "");
        for (string& line : grid) cin >> line;
        spreadFire();
        int answer = escapeTime();
        if (answer == -1) {
            cout << "IMPOSSIBLE\n";
        } else {
            cout << answer << "\n";
        }
    }
}
