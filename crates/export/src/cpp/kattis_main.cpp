// Called as an output validator: validator INPUT ANSWER FEEDBACK_DIR/ < OUTPUT.
int main(int count, char** arguments) {
    try {
        if (count < 4) throw string("usage: validator INPUT ANSWER FEEDBACK_DIR/");
        const string why = objection(readFile(arguments[1]), readFile(arguments[2]), readAll(std::cin));
        if (why.empty()) return 42;
        std::ofstream(string(arguments[3]) + "/judgemessage.txt") << why << '\n';
        return 43;
    } catch (const string& fault) {
        std::cerr << fault << '\n';
        return 1;
    }
}
