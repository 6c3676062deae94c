#include <algorithm>
#include <cstdio>
using Sum = long long;
int cases, n, a[200001];

int main() {
    for (scanf("%d", &cases); cases--;) {
        scanf("%d", &n);
        for (int i = 0; i < n; i++) scanf("%d", &a[i]);
        a[n] = 0;
        Sum total = 0;
        for (int i = 0; i < n;) {
            int best = 0;
            for (const long long first = a[i]; first * a[i] > 0; i++) best = std::max(best, a[i]);
            total += best;
        }
        printf("%lld\n", (long long)total);
    }
}
