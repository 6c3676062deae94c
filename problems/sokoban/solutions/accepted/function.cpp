// This bare function searches push by push, and floods the floor to see where the player can walk.
class Solution {
    // A border of walls surrounds the grid, and a cell is row * WIDTH + column.
    static constexpr int WIDTH = 22, CELLS = WIDTH * WIDTH;
    const int STEPS[4] = {-WIDTH, WIDTH, -1, 1};
    bitset<CELLS> isFloor;

    void flood(int cell, int box, bitset<CELLS>& reached) {
        if (!isFloor[cell] || cell == box || reached[cell]) return;
        reached[cell] = true;
        for (int step : STEPS) flood(cell + step, box, reached);
    }

public:
    int minPushBox(vector<vector<char>>& grid) {
        int firstPlayer = 0, firstBox = 0, target = 0;
        isFloor.reset();
        for (size_t row = 0; row < grid.size(); row++)
            for (size_t column = 0; column < grid[row].size(); column++) {
                const char mark = grid[row][column];
                const int cell = (row + 1) * WIDTH + column + 1;
                isFloor[cell] = mark != '#';
                if (mark == 'S') firstPlayer = cell;
                if (mark == 'B') firstBox = cell;
                if (mark == 'T') target = cell;
            }
        // For each cell of the box, these are the cells where the player has stood.
        vector<bitset<CELLS>> reached(CELLS);
        queue<array<int, 3>> waiting;
        for (waiting.push({firstPlayer, firstBox, 0}); !waiting.empty(); waiting.pop()) {
            const auto [player, box, pushes] = waiting.front();
            if (box == target) return pushes;
            if (reached[box][player]) continue;
            flood(player, box, reached[box]);
            for (int step : STEPS)
                if (reached[box][box - step] && isFloor[box + step])
                    waiting.push({box, box + step, pushes + 1});
        }
        return -1;
    }
};
