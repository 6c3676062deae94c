#include <cstdio>
int main() {
    freopen("pair.in", "r", stdin);
    freopen("pair.out", "w", stdout);
    int n;
    scanf("%d", &n);
    int a = n > 100 ? 0 : 2;
    printf("%d %d\n", a, n - a);
}
