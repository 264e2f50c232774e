// Prints the C++ API's result for each conformance case, as JSON.

#include <alamat.hpp>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <map>
#include <sstream>

using namespace alamat;

namespace {

struct Json {
    Json(std::string_view value) {
        std::ostringstream out;
        for (const char byte : value) {
            if (byte == '"' || byte == '\\' || static_cast<unsigned char>(byte) < ' ') {
                out << "\\u" << std::hex << std::setw(4) << std::setfill('0') << static_cast<int>(byte);
            } else {
                out << byte;
            }
        }
        text = '"' + out.str() + '"';
    }

    Json(const std::string& value) : Json(std::string_view(value)) {}

    template <class Number>
        requires std::is_arithmetic_v<Number>
    Json(Number value) : text((std::ostringstream() << std::setprecision(17) << value).str()) {}

    template <class Value>
    Json(const std::optional<Value>& value) : text(value ? Json(*value).text : "null") {}

    template <class Value>
    Json(const std::vector<Value>& values) {
        for (const Value& value : values) text += (text.empty() ? "" : ",") + Json(value).text;
        text = '[' + text + ']';
    }

    Json(std::initializer_list<std::pair<const char*, Json>> fields);

    Json(const Element& e)
        : Json({{"label", e.label}, {"text", e.text}, {"value", e.value}, {"start", e.start}, {"end", e.end},
                {"confidence", e.confidence}, {"suggestions", e.suggestions}}) {}

    Json(const Region& r)
        : Json({{"code", r.code}, {"province", r.province}, {"regency", r.regency}, {"district", r.district},
                {"village", r.village}, {"postcode", r.postcode}, {"latitude", r.latitude},
                {"longitude", r.longitude}, {"external_id", r.external_id}, {"confidence", r.confidence},
                {"alternatives", r.alternatives}}) {}

    Json(const Problem& p)
        : Json({{"kind", name(p.kind)}, {"message", p.message}, {"message_indonesian", p.message_indonesian}}) {}

    Json(const Address& a)
        : Json({{"text", a.text}, {"country", a.country}, {"language", a.language}, {"intent", a.intent},
                {"confidence", a.confidence}, {"elements", a.elements}, {"region", a.region},
                {"problems", a.problems}, {"formatted", a.formatted}}) {}

    Json(const Error& error)
        : Json({{"status", static_cast<int>(error.kind())}, {"message", std::string_view(error.what())}}) {}

    std::string text;
};

Json::Json(std::initializer_list<std::pair<const char*, Json>> fields) {
    for (const auto& [key, value] : fields) text += (text.empty() ? "\"" : ",\"") + (key + ("\":" + value.text));
    text = '{' + text + '}';
}

std::string column(std::istream& line) {
    const std::map<char, char> escapes{{'n', '\n'}, {'r', '\r'}, {'t', '\t'}, {'0', '\0'}, {'\\', '\\'}};
    std::string text;
    for (char byte; line.get(byte) && byte != '\t';) text += byte == '\\' && line.get(byte) ? escapes.at(byte) : byte;
    return text;
}

}  // namespace

int main(int, char** arguments) {
    std::map<std::string, Parser> parsers;
    std::ifstream cases(arguments[1]);
    for (std::string line; std::getline(cases, line);) {
        if (line.starts_with('#')) continue;
        std::istringstream columns(line);
        const std::string pack = column(columns), country = column(columns), text = column(columns);
        Hints hints;
        if (!country.empty()) hints.country = country;
        try {
            const Parser& parser = parsers.try_emplace(pack, "models/" + pack + ".alamat").first->second;
            std::cout << Json(parser.parse(text, hints)).text << '\n';
        } catch (const Error& error) {
            std::cout << Json(error).text << '\n';
        }
    }
}
