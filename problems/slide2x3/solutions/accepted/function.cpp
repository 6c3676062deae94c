// A bare function, as on LeetCode: no includes and no main.
class Solution {
public:
    int slidingPuzzle(vector<vector<int>>& board) {
        string start;
        for (auto& row : board)
            for (int tile : row) start += char('0' + tile);
        map<string, int> distance{{start, 0}};
        for (deque<string> waiting{start}; !waiting.empty(); waiting.pop_front()) {
            const string now = waiting.front();
            if (now == "123450") return distance[now];
            int blank = now.find('0');
            for (int other = 0; other < 6; other++) {
                if (abs(other / 3 - blank / 3) + abs(other % 3 - blank % 3) != 1) continue;
                string next = now;
                swap(next[blank], next[other]);
                if (distance.emplace(next, distance[now] + 1).second) waiting.push_back(next);
            }
        }
        return -1;
    }
};
