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
            if (Cursor(*this).eat(name) && (best < 0 || name.size() > MOVES[best].name.size())) best = static_cast<int>(index);
        }
        if (best >= 0) eat(MOVES[best].name);
        return best;
    }
    // Reads what stands between two answers. Empty lines may be left out.
    bool eatBetween() {
        Cursor ahead = *this;
        ahead.skipSpaces();
        if (!ahead.eat(BETWEEN_ANSWERS.substr(std::min(BETWEEN_ANSWERS.size(), BETWEEN_ANSWERS.find_first_not_of(" \t")))))
            return std::all_of(BETWEEN_ANSWERS.begin(), BETWEEN_ANSWERS.end(), isSpace);
        *this = ahead;
        return true;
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

// Reads pieces other than a sequence. Nothing changes unless all are there.
inline bool readFields(const vector<Piece>& pieces, long long number, Cursor ahead, Cursor& cursor, Claim& claim) {
    string distance = claim.distance;
    for (const Piece& piece : pieces) {
        if (!ahead.eat(piece.field == NUMBER ? std::to_string(number) : piece.text)) return false;
        if (piece.field != DISTANCE) continue;
        size_t end = std::min(ahead.text->find_first_not_of("0123456789", ahead.at), ahead.text->size());
        string digits = ahead.text->substr(ahead.at, end - ahead.at);
        if (digits.empty() || (!distance.empty() && digits != distance)) return false;
        distance = digits, ahead.at = end;
    }
    cursor = ahead, claim.distance = distance;
    return true;
}

// The sequence is the longest, up to `most` moves, that leaves the rest to be read.
inline bool readForm(vector<Piece> form, long long number, long long most, Cursor& cursor, Claim& claim) {
    form.push_back({TEXT, "\n"});
    const auto sequence = std::find_if(form.begin(), form.end(), [](const Piece& piece) { return piece.field == SEQUENCE; });
    const vector<Piece> head(form.begin(), sequence);
    // Indentation means nothing, in the output or in the form.
    vector<Piece> unindented = head;
    if (!head.empty()) unindented[0].text.erase(0, head[0].text.find_first_not_of(" \t"));
    cursor.skipSpaces();
    if (!readFields(unindented, number, cursor, cursor, claim)) return false;
    if (sequence == form.end()) return true;
    vector<Piece> tail(sequence + 1, form.end());
    vector<size_t> ends{cursor.at};
    for (Cursor ahead = cursor; static_cast<long long>(claim.moves.size()) < most; ends.push_back(ahead.at)) {
        int move = claim.moves.empty() || ahead.eat(SEPARATOR) ? ahead.move() : -1;
        if (move < 0) break;
        claim.moves.push_back(move);
    }
    for (; !claim.moves.empty(); claim.moves.pop_back())
        if (readFields(tail, number, {cursor.text, ends[claim.moves.size()]}, cursor, claim)) return true;

    // An empty sequence between two spaces leaves only one, and with a move a line, it need not leave an empty line.
    string& text = tail[0].text;
    if (tail[0].field == TEXT) cursor.skipSpaces(), text.erase(0, text.find_first_not_of(" \t"));
    if (readFields(tail, number, cursor, cursor, claim)) return true;
    const bool beginsLine = head.empty() || (head.back().field == TEXT && head.back().text.back() == '\n');
    if (!beginsLine || SEPARATOR.find('\n') == string::npos || text.compare(0, 1, "\n")) return false;
    text.erase(0, 1);
    return readFields(tail, number, cursor, cursor, claim);
}

inline bool readClaim(long long number, long long most, Cursor& cursor, Claim& claim) {
    Cursor ahead = cursor;
    if (UNREACHABLE.empty() || !readForm(UNREACHABLE, number, 0, ahead, claim)) return readForm(ANSWER, number, most, cursor, claim);
    cursor = ahead, claim.solvable = false;
    return true;
}

// Returns why the moves do not solve the case, or nothing.
inline string replay(const Case& problem, const vector<int>& moves) {
    Board board = problem.start, next;
    for (size_t step = 0; step < moves.size(); step++, board = next)
        if (!makeMove(MOVES[moves[step]], false, board, next)) return "move " + std::to_string(step + 1) + " is illegal";
    return std::count(problem.goals.begin(), problem.goals.end(), board) ? "" : "the moves do not end at the goal";
}

// The jury's sequence is a shortest one, so it ends where it first reaches the goal.
inline long long lengthOfShortest(const Case& problem, long long number, const Cursor& jury) {
    for (size_t length = 0; jury.at + length <= jury.text->size(); length++) {
        Cursor ahead = jury;
        Claim probe;
        if (readClaim(number, length, ahead, probe) && (!probe.solvable || replay(problem, probe.moves).empty())) return length;
    }
    return NO_LIMIT;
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
        if (index > 0 && !jury.eatBetween()) throw place + "the jury's answer cannot be read";
        if (index > 0 && !team.eatBetween()) return place + "the text between two answers is missing";
        // The lines after a shortest sequence belong to the next answer, whatever they look like.
        const bool isBounded = SEPARATOR.find('\n') != string::npos && SEQUENCES != ANY && hasMoves;
        const long long most = isBounded ? lengthOfShortest(cases[index], index + 1, jury) : NO_LIMIT;
        Claim right, claim;
        if (!readClaim(index + 1, most, jury, right)) throw place + "the jury's answer cannot be read";
        if (exact) *exact += spell(index + 1, right.solvable, std::atoll(right.distance.c_str()), right.moves);
        if (!readClaim(index + 1, most, team, claim)) return place + "the answer is missing or cannot be read";
        if (claim.solvable != right.solvable) return place + (right.solvable ? "it can be solved" : "it cannot be solved");
        if (claim.distance != right.distance) return place + "the distance is wrong";
        if (!right.solvable || !hasMoves) continue;
        const string fault = replay(cases[index], claim.moves);
        if (!fault.empty()) return place + fault;
        if (SEQUENCES != ANY && claim.moves.size() < right.moves.size()) throw place + "the jury's sequence is not a shortest one";
        if (SEQUENCES != ANY && claim.moves.size() > right.moves.size()) return place + "a shorter sequence exists";
        if (SEQUENCES == FIRST && claim.moves != right.moves) return place + "the sequence is not the first in order";
    }
    team.finish();
    return team.atEnd() ? "" : "extra output after the last answer";
}
