struct Case {
    Board start;
    vector<Board> goals;
};

inline int tileAt(const Board& board, size_t cell) { return static_cast<unsigned char>(board[cell]); }

// Makes a move, or undoes it. Returns false if that is not possible.
inline bool makeMove(const Move& move, bool undo, const Board& before, Board& after) {
    const vector<int>& cells = undo ? move.undo : move.cells;
    after = before;
    if (move.effect == SLIDE) {
        size_t from = before.find(static_cast<char>(move.blank));
        if (cells[from] < 0) return false;
        std::swap(after[from], after[cells[from]]);
    } else {
        for (size_t cell = 0; cell < cells.size(); cell++)
            after[cell] = move.effect == PERMUTE ? before[cells[cell]] : static_cast<char>((tileAt(before, cell) + cells[cell]) % TILES.size());
    }
    return true;
}

// Reads an input. An exact reader holds it to the format byte for byte; any other skips white space.
struct Reader {
    string text;
    bool exact;
    size_t at;

    [[noreturn]] void fail(const string& why) const {
        size_t line = 1 + std::count(text.begin(), text.begin() + at, '\n');
        throw "line " + std::to_string(line) + ": " + why;
    }
    void skip() {
        while (!exact && at < text.size() && isSpace(text[at])) at++;
    }
    void expect(const string& literal) {
        for (char wanted : literal) {
            if (!exact && isSpace(wanted)) continue;
            skip();
            if (at == text.size() || text[at] != wanted) fail("unexpected text or white space");
            at++;
        }
    }
    // The longest name that stands here.
    char tile() {
        skip();
        size_t best = 0, length = 0;
        for (size_t kind = 0; kind < TILES.size(); kind++)
            if (TILES[kind][0] == text[at] && TILES[kind].size() > length && !text.compare(at, TILES[kind].size(), TILES[kind]))
                best = kind, length = TILES[kind].size();
        if (!length) fail("expected a tile");
        at += length;
        return static_cast<char>(best);
    }
    Board board() {
        Board tiles;
        for (const string& gap : GAPS) expect(gap), tiles += tile();
        if (exact && !ANY_VALUES && !std::is_permutation(tiles.begin(), tiles.end(), ORIGINS[0].begin()))
            fail("the board does not hold the puzzle's tiles");
        return tiles;
    }
    // Whether all that is left is the closing text.
    bool isAtClosing() const {
        size_t ahead = at;
        for (char wanted : CLOSING) {
            while (!exact && ahead < text.size() && isSpace(text[ahead])) ahead++;
            if ((exact || !isSpace(wanted)) && (ahead == text.size() || text[ahead++] != wanted)) return false;
        }
        return ahead == text.size();
    }
    // Calls `take` with each case.
    template <class Take> void cases(Take take) {
        long long count = COUNTING == ONE ? 1 : NO_LIMIT;
        if (COUNTING == COUNT) {
            skip();
            size_t first = at;
            for (count = 0; at < text.size() && at < first + 10 && text[at] >= '0' && text[at] <= '9'; at++) count = count * 10 + text[at] - '0';
            if (count < 1 || text[first] == '0') fail("expected the number of cases");
            expect("\n");
        }
        for (long long read = 0; read < count; read++) {
            skip();
            if (COUNTING == UNTIL_EOF && read > 0 && at == text.size()) break;
            if (COUNTING == UNTIL_END && read > 0 && isAtClosing()) return;
            if (exact && read == MAX_CASES) fail("too many cases");
            if (read > 0) expect(BETWEEN_CASES);
            Case next{ORIGINS[0], ORIGINS};
            for (const Piece& piece : CASE) {
                if (piece.field == TEXT) expect(piece.text);
                if (piece.field == START) next.start = board();
                if (piece.field == GOAL) next.goals = {board()};
            }
            expect("\n");
            take(next);
        }
        skip();
        if (at < text.size()) fail("expected the end of the file");
    }
};

// The answer to a case, with its line break.
inline string spell(long long number, bool solvable, size_t distance, const vector<int>& moves) {
    string text = number > 1 ? BETWEEN_ANSWERS : "";
    for (const Piece& piece : solvable ? ANSWER : UNREACHABLE) {
        text += piece.text;
        if (piece.field == NUMBER) text += std::to_string(number);
        if (piece.field == DISTANCE) text += std::to_string(distance);
        for (size_t step = 0; piece.field == SEQUENCE && step < moves.size(); step++)
            text += (step ? SEPARATOR : "") + MOVES[moves[step]].name;
    }
    return text + '\n';
}
