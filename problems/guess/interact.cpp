// Called as testlib's interactors are: interact INPUT OUTPUT. Exit 0 accepts, and 1 rejects.
#include <fstream>
#include <iostream>

int main(int, char** arguments) {
    int secret = 0, guess = 0;
    std::ifstream(arguments[1]) >> secret;
    for (int turn = 0; turn < 10 && std::cin >> guess; turn++) {
        std::cout << (secret < guess ? '<' : secret > guess ? '>' : '=') << std::endl;
        if (guess != secret) continue;
        char extra;
        const bool goesOn = static_cast<bool>(std::cin >> extra);
        std::cerr << (goesOn ? "wrong answer output after the last guess\n" : "ok found\n");
        return goesOn;
    }
    std::cerr << "wrong answer the secret was not found in 10 guesses\n";
    return 1;
}
