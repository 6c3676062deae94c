#include <algorithm>
#include <cstdio>
using Sum = long long;
struct Road { int u, v, cost; } roads[200000];
int n, m, leader[100001];

int find(int v) { return leader[v] ? find(leader[v]) : v; }

int main() {
    scanf("%d %d", &n, &m);
    for (int i = 0; i < m; i++) scanf("%d %d %d", &roads[i].u, &roads[i].v, &roads[i].cost);
    std::sort(roads, roads + m, [](Road a, Road b) { return a.cost < b.cost; });
    Sum total = 0;
    for (int i = 0; i < m; i++) {
        const int u = find(roads[i].u), v = find(roads[i].v);
        if (u != v) leader[u] = v, total += roads[i].cost, n--;
    }
    if (n > 1) puts("IMPOSSIBLE");
    else printf("%lld\n", (long long)total);
}
