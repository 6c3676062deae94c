#include <cstdio>
#include <map>
using Sum = long long;
int cases, n, a[200000];
std::map<int, int> seen;

int main() {
    for (scanf("%d", &cases); cases--;) {
        scanf("%d", &n);
        Sum pairs = 0;
        for (int i = 0; i < n; i++) {
            scanf("%d", &a[i]);
            pairs += seen[a[i] - i]++;
        }
        printf("%lld\n", (long long)pairs);
    }
}
