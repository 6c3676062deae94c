// This bare function searches breadth first over pairs of a cell and the set of keys held.
class Solution {
public:
    int shortestPathAllKeys(vector<string>& grid) {
        const int rows = grid.size(), columns = grid[0].size();
        const int down[] = {-1, 1, 0, 0}, right[] = {0, 0, -1, 1};
        bool seen[30][30][1 << 6] = {};
        queue<array<int, 4>> waiting;
        int allKeys = 0;
        for (int row = 0; row < rows; row++)
            for (int column = 0; column < columns; column++) {
                const char mark = grid[row][column];
                if (islower(mark)) allKeys |= 1 << (mark - 'a');
                if (mark != '@') continue;
                seen[row][column][0] = true;
                waiting.push({row, column, 0, 0});
            }
        for (; !waiting.empty(); waiting.pop()) {
            const auto [row, column, keys, steps] = waiting.front();
            if (keys == allKeys) return steps;
            for (int way = 0; way < 4; way++) {
                const int y = row + down[way], x = column + right[way];
                if (y < 0 || y >= rows || x < 0 || x >= columns) continue;
                const char mark = grid[y][x];
                if (mark == '#' || (isupper(mark) && !(keys >> (mark - 'A') & 1))) continue;
                const int held = islower(mark) ? keys | 1 << (mark - 'a') : keys;
                if (seen[y][x][held]) continue;
                seen[y][x][held] = true;
                waiting.push({y, x, held, steps + 1});
            }
        }
        return -1;
    }
};
