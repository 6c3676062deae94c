#include <cstdio>
int main() {
    freopen("line.in", "r", stdin);
    freopen("line.out", "w", stdout);
    int n;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) printf(i < n ? "%d " : "%d\n", i);
}
