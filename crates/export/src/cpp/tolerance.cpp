inline bool readNumber(const string& word, double& number) {
    char* end = nullptr;
    number = std::strtod(word.c_str(), &end);
    return word.find_first_not_of("0123456789+-.eE") == string::npos && !*end && std::isfinite(number);
}

// Returns what is wrong with the output, or nothing.
inline string objection(const string&, const string& answer, const string& output) {
    std::istringstream jury(answer), team(output);
    string right, printed;
    for (long long count = 1; jury >> right; count++) {
        if (!(team >> printed)) return "too few answers";
        double a, b;
        if (printed == right) continue;
        if (!readNumber(printed, a) || !readNumber(right, b) ||
            std::fabs(a - b) - 2.220446049250313e-16 * std::max(std::fabs(a), std::fabs(b)) > TOLERANCE * std::max(1.0, std::fabs(b)))
            return "word " + std::to_string(count) + " differs";
    }
    return team >> printed ? "extra output after the last answer" : "";
}
