// Wrong: it never jumps past the cow, though doubling and then stepping back can be faster.
#include <algorithm>
#include <iostream>
#include <queue>
#include <vector>

int main() {
    int start, cow;
    std::cin >> start >> cow;
    const int last = std::max(start, cow);
    std::vector<int> distance(last + 1, -1);
    distance[start] = 0;
    std::queue<int> waiting;
    for (waiting.push(start); distance[cow] < 0; waiting.pop()) {
        int position = waiting.front();
        for (int next : {position - 1, position + 1, 2 * position}) {
            if (next < 0 || next > last || distance[next] >= 0) continue;
            distance[next] = distance[position] + 1;
            waiting.push(next);
        }
    }
    std::cout << distance[cow] << '\n';
}
