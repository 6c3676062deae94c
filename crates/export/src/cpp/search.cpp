// The boards that a breadth-first search has met, in order.
struct Side {
    string boards;
    vector<uint32_t> slots = vector<uint32_t>(64);  // a hash table of positions, plus one
    vector<size_t> ends;                            // where each layer ends

    explicit Side(const vector<Board>& origins) {
        for (const Board& origin : origins) add(origin);
        ends.push_back(size());
    }
    size_t size() const { return boards.size() / GAPS.size(); }
    Board get(size_t position) const { return boards.substr(position * GAPS.size(), GAPS.size()); }
    long long depth() const { return static_cast<long long>(ends.size()) - 1; }
    size_t frontierStart() const { return ends.size() > 1 ? ends[ends.size() - 2] : 0; }
    size_t frontierSize() const { return size() - frontierStart(); }
    uint32_t& slot(const Board& board) {
        size_t at = std::hash<string>()(board) & (slots.size() - 1);
        while (slots[at] && boards.compare((slots[at] - 1) * board.size(), board.size(), board)) at = (at + 1) & (slots.size() - 1);
        return slots[at];
    }
    // The board's distance, or -1 if it has not been met.
    long long depthOf(const Board& board) {
        size_t known = slot(board);
        return known ? std::upper_bound(ends.begin(), ends.end(), known - 1) - ends.begin() : -1;
    }
    void add(const Board& board) {
        uint32_t& known = slot(board);
        if (known) return;
        boards += board;
        known = static_cast<uint32_t>(size());
        if (2 * size() < slots.size()) return;
        slots.assign(2 * slots.size(), 0);
        for (size_t position = 0; position < size(); position++) slot(get(position)) = static_cast<uint32_t>(position + 1);
    }
    void grow(bool undo) {
        Board next;
        for (size_t position = frontierStart(); position < ends.back(); position++) {
            const Board board = get(position);
            for (const Move& move : MOVES)
                if (makeMove(move, undo, board, next)) add(next);
        }
        ends.push_back(size());
    }
};

// Renames tiles that no move tells apart, so that more cases have the same goal.
inline void relabel(Case& problem) {
    if (ANY_VALUES || ENDS == FIXED_GOALS) return;
    Board& goal = problem.goals[0];
    auto copies = [&](int tile) { return std::count(goal.begin(), goal.end(), static_cast<char>(tile)); };
    vector<int> renamed(TILES.size(), -1);
    for (const Move& move : MOVES)
        if (move.effect == SLIDE) renamed[move.blank] = move.blank;
    for (size_t cell = 0; cell < goal.size(); cell++)
        for (int tile = tileAt(goal, cell), name = 0; renamed[tile] < 0; name++)
            if (copies(name) == copies(tile) && !std::count(renamed.begin(), renamed.end(), name)) renamed[tile] = name;
    for (Board* board : {&problem.start, &goal})
        for (char& tile : *board) tile = static_cast<char>(renamed[static_cast<unsigned char>(tile)]);
}

// Finds the first shortest sequence of at most `most` moves, searching from both ends. The goals'
// side is kept, and grows as fast as work is done on the other, so many cases make it a table.
inline bool solve(Case problem, long long most, vector<int>& path) {
    static std::map<vector<Board>, std::pair<Side, size_t>> kept;
    static size_t held = 0;
    relabel(problem);
    if (!kept.count(problem.goals)) {
        if (held > 1000000) kept.clear(), held = 0;
        kept.emplace(problem.goals, std::make_pair(Side(problem.goals), 0));
    }
    Side& behind = kept.at(problem.goals).first;
    size_t& effort = kept.at(problem.goals).second;
    Side ahead({problem.start});
    Board board, next;
    for (;;) {
        size_t position = ahead.frontierStart();
        while (position < ahead.size() && behind.depthOf(board = ahead.get(position)) < 0) position++;
        if (position < ahead.size()) break;
        if (!ahead.frontierSize() || !behind.frontierSize() || ahead.depth() + behind.depth() >= most) return false;
        effort += ahead.frontierSize();
        if (behind.frontierSize() > effort) {
            ahead.grow(false);
        } else {
            behind.grow(true);
            held += behind.frontierSize();
            effort = 0;
        }
    }
    // A board's first path comes through its earliest parent.
    path.clear();
    for (Board child = board; child != problem.start;) {
        std::pair<uint32_t, int> best(UINT32_MAX, 0);
        for (size_t move = 0; move < MOVES.size(); move++)
            if (makeMove(MOVES[move], true, child, next) && ahead.slot(next)) best = std::min(best, {ahead.slot(next), static_cast<int>(move)});
        path.insert(path.begin(), best.second);
        child = ahead.get(best.first - 1);
    }
    for (long long left = behind.depthOf(board); left > 0; left--, board = next) {
        int move = 0;
        while (!makeMove(MOVES[move], false, board, next) || behind.depthOf(next) != left - 1) move++;
        path.push_back(move);
    }
    return static_cast<long long>(path.size()) <= most;
}
