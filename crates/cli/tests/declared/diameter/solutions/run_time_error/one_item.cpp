#include <cstdio>
#include <vector>
std::vector<int> neighbours[200001];
int farthest, best;

void visit(int v, int parent, int depth) {
    if (depth > best) best = depth, farthest = v;
    for (int next : neighbours[v])
        if (next != parent) visit(next, v, depth + 1);
}

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 1, u, v; i < n; i++) {
        scanf("%d %d", &u, &v);
        neighbours[u].push_back(v);
        neighbours[v].push_back(u);
    }
    visit(neighbours[1].at(0), 0, 0);
    visit(farthest, 0, 0);
    printf("%d\n", best);
}
