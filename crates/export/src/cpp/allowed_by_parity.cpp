// With the blank moved to its place by any route, the tiles must be an even permutation of the goal's.
inline bool isAllowed(const Case& problem) {
    const char blank = static_cast<char>(MOVES[0].blank);
    std::map<size_t, Board> byBlank{{problem.start.find(blank), problem.start}};
    Board next;
    for (size_t round = 0; round < GAPS.size(); round++)
        for (const auto& known : byBlank)
            for (const Move& move : MOVES)
                if (makeMove(move, false, known.second, next)) byBlank.emplace(next.find(blank), next);
    return std::any_of(problem.goals.begin(), problem.goals.end(), [&](const Board& goal) {
        Board board = byBlank.at(goal.find(blank));
        bool even = true;
        for (size_t cell = 0; cell < board.size(); cell++)
            if (board[cell] != goal[cell]) std::swap(board[cell], board[board.find(goal[cell])]), even = !even;
        return even;
    });
}
