#include <algorithm>
#include <cstdio>
#include <vector>
const int FAR = 2e9;
std::vector<std::pair<int, int>> arcs[100000];
bool is_done[100000];

int main() {
    int n, m, source;
    scanf("%d %d %d", &n, &m, &source);
    for (int u, v, length; m--; arcs[u].push_back({v, length})) scanf("%d %d %d", &u, &v, &length);
    std::vector<int> distance(n + 1, FAR);
    distance[source] = 0;
    for (int u = source; u < n;) {
        is_done[u] = true;
        for (const auto& [v, length] : arcs[u]) distance[v] = std::min(distance[v], distance[u] + length);
        u = n;
        for (int v = 0; v < n; v++)
            if (!is_done[v] && distance[v] < distance[u]) u = v;
    }
    for (int v = 0; v < n; v++) distance[v] == FAR ? puts("INF") : printf("%d\n", distance[v]);
}
