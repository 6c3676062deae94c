// A breadth-first search goes over the positions of the road until it reaches the cow.
#include <iostream>
#include <queue>
#include <vector>

constexpr int LAST = 200000;

int main() {
    int start, cow;
    std::cin >> start >> cow;
    std::vector<int> distance(LAST + 1, -1);
    distance[start] = 0;
    std::queue<int> waiting;
    for (waiting.push(start); distance[cow] < 0; waiting.pop()) {
        int position = waiting.front();
        for (int next : {position - 1, position + 1, 2 * position}) {
            if (next < 0 || next > LAST || distance[next] >= 0) continue;
            distance[next] = distance[position] + 1;
            waiting.push(next);
        }
    }
    std::cout << distance[cow] << '\n';
}
