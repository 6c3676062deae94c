// Right, but too slow: a plain breadth-first search over the orders starts afresh for each case.
#include <algorithm>
#include <iostream>
#include <map>
#include <queue>
#include <string>

static int fewestMoves(const std::string& start) {
    const int count = start.size();
    std::map<std::string, int> distance = {{start, 0}};
    std::queue<std::string> waiting;
    for (waiting.push(start);; waiting.pop()) {
        const std::string order = waiting.front();
        const int moves = distance[order];
        if (std::is_sorted(order.begin(), order.end())) return moves;
        for (int first = 0; first < count; first++)
            for (int middle = first + 1; middle < count; middle++)
                for (int end = middle + 1; end <= count; end++) {
                    std::string next = order;
                    std::rotate(next.begin() + first, next.begin() + middle, next.begin() + end);
                    if (distance.emplace(next, moves + 1).second) waiting.push(next);
                }
    }
}

int main() {
    int count;
    for (int number = 1; std::cin >> count && count > 0; number++) {
        std::string order(count, ' ');
        for (char& digit : order) std::cin >> digit;
        std::cout << "Case " << number << ": " << fewestMoves(order) << '\n';
    }
}
