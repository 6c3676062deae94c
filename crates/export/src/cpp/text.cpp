inline bool isSpace(char byte) { return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t' || byte == '\f'; }

inline string readAll(std::istream& stream) {
    std::ostringstream all;
    all << stream.rdbuf();
    return all.str();
}

inline string readFile(const char* path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw string("cannot open ") + path;
    return readAll(file);
}
