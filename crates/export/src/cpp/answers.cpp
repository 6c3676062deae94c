// Reads answers. Spaces may vary between words; line breaks count, and the end stands for any number.
struct Cursor {
    const string* text;
    size_t at;

    bool atEnd() const { return at == text->size(); }
    bool atLineEnd() const { return atEnd() || (*text)[at] == '\n'; }
    bool skipSpaces() {
        size_t first = at;
        while (!atLineEnd() && isSpace((*text)[at])) at++;
        return at > first;
    }
    bool eat(const string& literal) {
        bool afterSpace = false;
        for (char wanted : literal) {
            if (wanted == '\n') {
                skipSpaces();
                if (!atLineEnd()) return false;
                at += !atEnd();
                skipSpaces();
            } else if (isSpace(wanted)) {
                if (!skipSpaces() && !afterSpace && !atLineEnd()) return false;
            } else if (atEnd() || (*text)[at++] != wanted) {
                return false;
            }
            afterSpace = isSpace(wanted);
        }
        return true;
    }
    // The move with the longest name that stands here, or -1.
    int move() {
        int best = -1;
        for (size_t index = 0; index < MOVES.size(); index++) {
            const string& name = MOVES[index].name;
            if (!text->compare(at, name.size(), name) && (best < 0 || name.size() > MOVES[best].name.size())) best = static_cast<int>(index);
        }
        if (best >= 0) at += MOVES[best].name.size();
        return best;
    }
    void finish() {
        while (!atEnd() && isSpace((*text)[at])) at++;
    }
};

struct Claim {
    bool solvable = true;
    string distance;
    vector<int> moves;
};

// `most` bounds a sequence that has a move a line.
inline bool readForm(vector<Piece> form, long long number, long long most, Cursor& cursor, Claim& claim) {
    form.push_back({TEXT, "\n"});
    cursor.skipSpaces();
    bool afterEmpty = false;
    for (Piece& piece : form) {
        if (afterEmpty && piece.field == TEXT) cursor.skipSpaces(), piece.text.erase(0, piece.text.find_first_not_of(' '));
        if (!cursor.eat(piece.field == NUMBER ? std::to_string(number) : piece.text)) return false;
        if (piece.field == DISTANCE) {
            size_t end = std::min(cursor.text->find_first_not_of("0123456789", cursor.at), cursor.text->size());
            string digits = cursor.text->substr(cursor.at, end - cursor.at);
            if (digits.empty() || (!claim.distance.empty() && digits != claim.distance)) return false;
            claim.distance = digits, cursor.at = end;
        }
        for (Cursor ahead = cursor; piece.field == SEQUENCE && static_cast<long long>(claim.moves.size()) < most; cursor = ahead) {
            int move = claim.moves.empty() || ahead.eat(SEPARATOR) ? ahead.move() : -1;
            if (move < 0) break;
            claim.moves.push_back(move);
        }
        afterEmpty = piece.field == SEQUENCE && claim.moves.empty();
    }
    return true;
}

inline bool readClaim(long long number, long long most, Cursor& cursor, Claim& claim) {
    Cursor ahead = cursor;
    if (UNREACHABLE.empty() || !readForm(UNREACHABLE, number, 0, ahead, claim)) return readForm(ANSWER, number, most, cursor, claim);
    cursor = ahead, claim.solvable = false;
    return true;
}

// Returns what is wrong with the output, or nothing. The jury's answer gives each distance.
// `exact`, if given, receives that answer as it should be spelled.
inline string objection(const string& input, const string& answer, const string& output, string* exact = nullptr) {
    vector<Case> cases;
    Reader{input, false, 0}.cases([&](const Case& problem) { cases.push_back(problem); });
    const bool hasMoves = std::any_of(ANSWER.begin(), ANSWER.end(), [](const Piece& piece) { return piece.field == SEQUENCE; });
    Cursor jury{&answer, 0}, team{&output, output.compare(0, 3, "\xef\xbb\xbf") ? 0u : 3u};
    for (size_t index = 0; index < cases.size(); index++) {
        const string place = "case " + std::to_string(index + 1) + ": ";
        const bool byLines = SEPARATOR.find('\n') != string::npos && index + 1 < cases.size();
        Claim right, claim, probe;
        Cursor ahead = jury;
        if (byLines) readClaim(index + 1, 0, ahead, probe);
        const long long most = byLines ? std::atoll(probe.distance.c_str()) : NO_LIMIT;
        if (!readClaim(index + 1, most, jury, right)) throw place + "the jury's answer cannot be read";
        if (exact) *exact += spell(index + 1, right.solvable, std::atoll(right.distance.c_str()), right.moves);
        if (!readClaim(index + 1, most, team, claim)) return place + "the answer is missing or cannot be read";
        if (claim.solvable != right.solvable) return place + (right.solvable ? "it can be solved" : "it cannot be solved");
        if (claim.distance != right.distance) return place + "the distance is wrong";
        if (!right.solvable || !hasMoves) continue;
        Board board = cases[index].start, next;
        for (size_t step = 0; step < claim.moves.size(); step++, board = next)
            if (!makeMove(MOVES[claim.moves[step]], false, board, next)) return place + "move " + std::to_string(step + 1) + " is illegal";
        if (!std::count(cases[index].goals.begin(), cases[index].goals.end(), board)) return place + "the moves do not end at the goal";
        if (SEQUENCES != ANY && claim.moves.size() < right.moves.size()) throw place + "the jury's sequence is not a shortest one";
        if (SEQUENCES != ANY && claim.moves.size() > right.moves.size()) return place + "a shorter sequence exists";
        if (SEQUENCES == FIRST && claim.moves != right.moves) return place + "the sequence is not the first in order";
    }
    team.finish();
    return team.atEnd() ? "" : "extra output after the last answer";
}
