#include <cstdio>
int n, boss[200001], below[200001];

int main() {
    scanf("%d", &n);
    for (int v = 2; v <= n; v++) scanf("%d", &boss[v]);
    for (int v = n; v > 1; v--)
        for (int above = boss[v]; above; above = boss[above]) below[above]++;
    for (int v = 1; v <= n; v++) printf("%d ", below[v]);
}
