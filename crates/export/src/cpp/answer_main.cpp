// Called as an answer validator: validator INPUT < ANSWER. An answer must pass as an output to
// itself, and be spelled exactly.
int main(int count, char** arguments) {
    try {
        if (count < 2) throw string("usage: validator INPUT");
        string exact;
        const string answer = readAll(std::cin), why = objection(readFile(arguments[1]), answer, answer, &exact);
        if (!why.empty() || answer != exact) throw why.empty() ? string("the answer is not spelled exactly") : why;
    } catch (const string& why) {
        std::cerr << why << '\n';
        return 43;
    }
    return 42;
}
