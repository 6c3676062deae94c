#include <cstdio>
#include <queue>
#include <vector>
const int FAR = 2e9;
std::vector<std::pair<int, int>> arcs[100000];

int main() {
    int n, m, source;
    scanf("%d %d %d", &n, &m, &source);
    for (int u, v, length; m--; arcs[u].push_back({v, length})) scanf("%d %d %d", &u, &v, &length);
    std::vector<int> distance(n, FAR);
    std::priority_queue<std::pair<int, int>> open;
    for (open.push({0, source}); !open.empty();) {
        const auto [negated, u] = open.top();
        open.pop();
        if (distance[u] != FAR) continue;
        distance[u] = -negated;
        for (const auto& [v, length] : arcs[u]) open.push({negated - length, v});
    }
    for (int length : distance) length == FAR ? puts("INF") : printf("%d\n", length);
}
