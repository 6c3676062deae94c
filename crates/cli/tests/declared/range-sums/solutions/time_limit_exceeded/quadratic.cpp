#include <cstdio>
#include <numeric>
int n, q, a[200001];

int main() {
    scanf("%d %d", &n, &q);
    for (int i = 1; i <= n; i++) scanf("%d", &a[i]);
    for (int kind, x, y; q--;) {
        scanf("%d %d %d", &kind, &x, &y);
        if (kind == 1) a[x] = y;
        else printf("%lld\n", std::accumulate(a + x, a + y + 1, 0LL));
    }
}
