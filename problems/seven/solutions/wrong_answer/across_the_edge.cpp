// Wrong: the blank may slide from the end of one row to the start of the next.
#include <iostream>
#include <queue>
#include <string>
#include <unordered_map>
#include <utility>

int main() {
    std::unordered_map<std::string, int> distance{{"01234567", 0}};
    std::queue<std::string> waiting;
    for (waiting.push("01234567"); !waiting.empty(); waiting.pop()) {
        const std::string board = waiting.front();
        int blank = board.find('0'), depth = distance[board] + 1;
        for (int cell : {blank - 4, blank - 1, blank + 1, blank + 4}) {
            if (cell < 0 || cell > 7) continue;
            std::string next = board;
            std::swap(next[blank], next[cell]);
            if (distance.emplace(next, depth).second) waiting.push(next);
        }
    }
    for (std::string board(8, ' ');;) {
        for (char& tile : board) std::cin >> tile;
        if (!std::cin) break;
        std::cout << distance[board] << '\n';
    }
}
