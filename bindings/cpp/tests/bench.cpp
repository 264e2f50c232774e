// Usage: bench PACK INPUTS QUERIES. Prints the microseconds that an input takes, in the best of several passes.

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

static std::vector<std::string> read_texts(const char* path) {
    std::ifstream file(path);
    std::vector<std::string> texts;
    for (std::string text; std::getline(file, text, '\0');) texts.push_back(text);
    return texts;
}

int main(int, char** arguments) {
    const alamat::Parser parser(arguments[1]);
    const auto texts = read_texts(arguments[2]), queries = read_texts(arguments[3]);
    std::vector<alamat::Fields> forms(texts.size());
    std::vector<alamat::Address> addresses;
    for (std::size_t at = 0; at < texts.size(); ++at) {
        forms[at].recipient = "Dewi";
        forms[at].address = texts[at];
        addresses.push_back(parser.parse(texts[at]));
    }

    // Reading each result keeps the compiler from dropping its construction.
    volatile std::size_t size = 0;
    report("single", texts.size(), [&] {
        for (const auto& text : texts) size = parser.parse(text).elements.size();
    });
    report("batch", texts.size(), [&] { size = parser.parse_batch(texts).size(); });
    report("orders", texts.size(), [&] {
        for (const auto& text : texts) size = parser.parse_all(text).size();
    });
    report("fields", texts.size(), [&] {
        for (const auto& form : forms) size = parser.parse_fields(form).elements.size();
    });
    report("label", texts.size(), [&] {
        for (const auto& address : addresses) size = parser.label(address, 32).size();
    });
    report("search", queries.size(), [&] {
        for (const auto& query : queries) size = parser.search_regions(query).size();
    });
}
