// require: rejects the input unless something holds.
inline void require(bool holds, const char* demand) {
    if (!holds) throw Fault{demand};
}

// sizeOf: a number of items, which cannot be negative.
inline Int sizeOf(Int count) {
    require(count >= 0, "a size must not be negative");
    return count;
}

// isWithin: whether there are from `least` to `most` items.
template <class Whole> bool isWithin(const Whole& whole, Int least, Int most) {
    return least <= Int(whole.size()) && Int(whole.size()) <= most;
}

// inOrder: the items, sorted.
template <class Whole> Whole inOrder(Whole items) {
    std::sort(items.begin(), items.end());
    return items;
}

// isDistinct: whether no two items are the same.
template <class T> bool isDistinct(const vector<T>& items) {
    const vector<T> sorted = inOrder(items);
    return std::adjacent_find(sorted.begin(), sorted.end()) == sorted.end();
}

// cellsOf: the cells of a grid or a matrix, in reading order.
template <class Row> Row cellsOf(const vector<Row>& rows) {
    Row cells;
    for (const Row& row : rows) cells.insert(cells.end(), row.begin(), row.end());
    return cells;
}

// insideOf: the cells within a grid's border, once that has been checked.
inline string insideOf(const vector<string>& rows, char border) {
    string inside;
    for (size_t row = 0; row < rows.size(); row++)
        for (size_t column = 0; column < rows[row].size(); column++) {
            const bool isBorder = row == 0 || column == 0 || row + 1 == rows.size() || column + 1 == rows[row].size();
            if (isBorder) require(rows[row][column] == border, "a grid must have its border");
            else inside += rows[row][column];
        }
    return inside;
}

// hasMarks: whether each mark stands as often as it is listed, and all other cells are `chars`.
inline bool hasMarks(const string& cells, const string& marks, const string& chars) {
    vector<Int> surplus(256);
    for (unsigned char cell : cells) surplus[cell]++;
    for (unsigned char mark : marks) {
        if (mark < ' ' || mark > '~') return false;
        surplus[mark]--;
    }
    for (int code = 0; code < 256; code++)
        if (surplus[code] < 0 || (surplus[code] > 0 && chars.find(char(code)) == string::npos)) return false;
    return true;
}

// Edges: the ends of a graph's edges, with vertices counted from 0.
typedef vector<std::pair<int, int>> Edges;

// countPieces: how many connected pieces there are, when directions are ignored.
inline Int countPieces(Int vertices, const Edges& edges) {
    vector<int> parent(vertices);
    for (int vertex = 0; vertex < vertices; vertex++) parent[vertex] = vertex;
    const auto root = [&](int vertex) {
        while (parent[vertex] != vertex) vertex = parent[vertex] = parent[parent[vertex]];
        return vertex;
    };
    Int pieces = vertices;
    for (const auto& edge : edges) {
        const int from = root(edge.first), to = root(edge.second);
        if (from != to) parent[from] = to, pieces--;
    }
    return pieces;
}

// greatestDegree: the most edges at one vertex.
inline Int greatestDegree(Int vertices, const Edges& edges) {
    vector<int> degrees(vertices);
    int most = 0;
    for (const auto& edge : edges) most = std::max({most, ++degrees[edge.first], ++degrees[edge.second]});
    return most;
}

// hasRepeat: whether an edge stands twice.
inline bool hasRepeat(Edges edges, bool isDirected) {
    for (auto& edge : edges)
        if (!isDirected && edge.first > edge.second) std::swap(edge.first, edge.second);
    return !isDistinct(edges);
}

// hasDirectedCycle: takes away the vertices that nothing leads to, and sees whether any are left.
inline bool hasDirectedCycle(Int vertices, const Edges& edges) {
    vector<vector<int>> targets(vertices);
    vector<int> incoming(vertices), taken;
    for (const auto& edge : edges) targets[edge.first].push_back(edge.second), incoming[edge.second]++;
    for (int vertex = 0; vertex < vertices; vertex++)
        if (incoming[vertex] == 0) taken.push_back(vertex);
    for (size_t next = 0; next < taken.size(); next++)
        for (int target : targets[taken[next]])
            if (--incoming[target] == 0) taken.push_back(target);
    return Int(taken.size()) < vertices;
}
