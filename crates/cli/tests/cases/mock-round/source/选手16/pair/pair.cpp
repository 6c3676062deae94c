#include <cstdio>
int main() {
    freopen("pair.in", "r", stdin);
    freopen("pair.out", "w", stdout);
    int n;
    scanf("%d", &n);
    printf("%d %d\n", n / 2, n / 2);
}
