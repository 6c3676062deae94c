// Generators and validators as a setter writes them with testlib, which the compiler is told to include.
// Usage: with_testlib draw|validate numbers|tree SIZE
#include <cstdio>
#include <numeric>
#include <string>
#include <vector>

const int MOST = 1000000000;

void drawNumbers(int count) {
    printf("%d\n", count);
    for (int done = 1; done <= count; done++) printf("%d%c", rnd.next(-MOST, MOST), done < count ? ' ' : '\n');
}

void drawTree(int vertices) {
    std::vector<int> labels(vertices);
    std::iota(labels.begin(), labels.end(), 1);
    shuffle(labels.begin(), labels.end());
    std::vector<std::pair<int, int>> edges;
    for (int vertex = 1; vertex < vertices; vertex++) {
        edges.emplace_back(labels[vertex], labels[rnd.next(vertex)]);
        if (rnd.next(2)) std::swap(edges.back().first, edges.back().second);
    }
    shuffle(edges.begin(), edges.end());
    printf("%d\n", vertices);
    for (const auto& edge : edges) printf("%d %d\n", edge.first, edge.second);
}

void validateNumbers(int count) {
    inf.readInts(count, -MOST, MOST, "a");
    inf.readEoln();
}

void validateTree(int vertices) {
    std::vector<int> leaders(vertices + 1);
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto find = [&](int vertex) {
        while (leaders[vertex] != vertex) vertex = leaders[vertex] = leaders[leaders[vertex]];
        return vertex;
    };
    for (int edge = 1; edge < vertices; edge++) {
        const int from = find(inf.readInt(1, vertices, "u"));
        inf.readSpace();
        const int to = find(inf.readInt(1, vertices, "v"));
        inf.readEoln();
        ensuref(from != to, "there is a cycle");
        leaders[from] = to;
    }
}

int main(int count, char** arguments) {
    const bool isTree = std::string(arguments[2]) == "tree";
    const int size = std::stoi(arguments[3]);
    if (std::string(arguments[1]) == "draw") {
        registerGen(count, arguments, 1);
        (isTree ? drawTree : drawNumbers)(size);
        return 0;
    }
    registerValidation();
    const int stated = inf.readInt(1, size, "n");
    inf.readEoln();
    (isTree ? validateTree : validateNumbers)(stated);
    inf.readEof();
}
