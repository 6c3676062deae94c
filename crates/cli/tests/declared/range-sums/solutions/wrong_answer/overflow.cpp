#include <cstdio>
using Sum = int;
int n, q, a[200001];
Sum tree[200001];

void assign(int position, int value) {
    for (int i = position; i <= n; i += i & -i) tree[i] += value - a[position];
    a[position] = value;
}

Sum prefix(int end) { return end ? tree[end] + prefix(end & (end - 1)) : 0; }

int main() {
    scanf("%d %d", &n, &q);
    for (int i = 1, value; i <= n; assign(i++, value)) scanf("%d", &value);
    for (int kind, x, y; q--;) {
        scanf("%d %d %d", &kind, &x, &y);
        if (kind == 1) assign(x, y);
        else printf("%lld\n", (long long)(prefix(y) - prefix(x - 1)));
    }
}
