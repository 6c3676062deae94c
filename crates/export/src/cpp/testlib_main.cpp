// Called as testlib's checkers are: checker INPUT OUTPUT ANSWER.
int main(int count, char** arguments) {
    try {
        if (count < 4) throw string("usage: checker INPUT OUTPUT ANSWER");
        const string why = objection(readFile(arguments[1]), readFile(arguments[3]), readFile(arguments[2]));
        std::cerr << (why.empty() ? "ok accepted" : "wrong answer " + why) << '\n';
        return why.empty() ? 0 : 1;
    } catch (const string& fault) {
        std::cerr << "FAIL " << fault << '\n';
        return 3;
    }
}
