// Usage: bench PACK INPUTS. Prints the microseconds that an address takes, in the best of several passes.

#include <alamat.hpp>
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>

template <class Pass>
static void report(const char* name, std::size_t count, Pass pass) {
    using Clock = std::chrono::steady_clock;
    std::chrono::duration<double, std::micro> best = std::chrono::hours(1);
    pass();
    for (int round = 0; round < 7; ++round) {
        const auto start = Clock::now();
        pass();
        best = std::min<decltype(best)>(best, Clock::now() - start);
    }
    std::printf("%s\t%.1f\n", name, best.count() / static_cast<double>(count));
}

int main(int, char** arguments) {
    const alamat::Parser parser(arguments[1]);
    std::ifstream inputs(arguments[2]);
    std::vector<std::string> texts;
    for (std::string line; std::getline(inputs, line);) texts.push_back(line);

    // Reading each result keeps the compiler from dropping its construction.
    volatile std::size_t elements = 0;
    report("cpp", texts.size(), [&] {
        for (const std::string& text : texts) elements = parser.parse(text).elements.size();
    });
    report("cpp batch", texts.size(), [&] { elements = parser.parse_batch(texts).size(); });
}
