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
                {"alternatives", r.alternatives}, {"couriers", r.couriers}}) {}

    Json(const CourierArea& c) : Json({{"courier", c.courier}, {"id", c.id}}) {}

    Json(const Unparsed& u) : Json({{"text", u.text}, {"start", u.start}, {"end", u.end}}) {}

    Json(const Position& p) : Json({{"latitude", p.latitude}, {"longitude", p.longitude}, {"source", name(p.source)}}) {}

    Json(const Problem& p)
        : Json({{"kind", name(p.kind)}, {"message", p.message}, {"message_indonesian", p.message_indonesian},
                {"severity", name(p.severity)}, {"element", p.element}, {"field", p.field}}) {}

    Json(const Address& a)
        : Json({{"text", a.text}, {"country", a.country}, {"language", a.language}, {"intent", a.intent},
                {"confidence", a.confidence}, {"elements", a.elements}, {"region", a.region},
                {"problems", a.problems}, {"formatted", a.formatted}, {"unparsed", a.unparsed},
                {"verdict", name(a.verdict)}, {"question", a.question}, {"key", a.key}, {"position", a.position},
                {"street_line", a.street_line}}) {}

    Json(const Error& error)
        : Json({{"status", static_cast<int>(error.kind())}, {"message", std::string_view(error.what())}}) {}

    std::string text;
};

Json::Json(std::initializer_list<std::pair<const char*, Json>> fields) {
    for (const auto& [key, value] : fields) text += (text.empty() ? "\"" : ",\"") + (key + ("\":" + value.text));
    text = '{' + text + '}';
}

std::string column(std::istream& line, char separator = '\t') {
    const std::map<char, char> escapes{{'n', '\n'}, {'r', '\r'}, {'t', '\t'}, {'0', '\0'}, {'\\', '\\'}};
    std::string text;
    for (char byte; line.get(byte) && byte != separator;) {
        text += byte == '\\' && line.get(byte) ? escapes.at(byte) : byte;
    }
    return text;
}

std::optional<std::string> filled(const std::string& text) {
    if (text.empty()) return std::nullopt;
    return text;
}

Json answer(const Parser& parser, const std::string& call, const std::string& country, const std::string& text) {
    Hints hints;
    hints.country = filled(country);
    if (call == "strict") hints.ship_threshold = 1.0F;
    if (call == "all") return parser.parse_all(text, hints);
    if (call == "label") return parser.label(parser.parse(text, hints), 32);
    if (call == "fields") {
        std::istringstream values(text);
        const auto next = [&] { return filled(column(values, '|')); };
        return parser.parse_fields({next(), next(), next(), next(), next(), next(), next(), next(), next()}, hints);
    }
    for (const CodeSystem system : {CodeSystem::Official, CodeSystem::Former, CodeSystem::Bps}) {
        if (call == name(system)) return parser.region_by_code(system, text);
    }
    return parser.parse(text, hints);
}

}  // namespace

int main(int, char** arguments) {
    std::map<std::string, Parser> parsers;
    std::ifstream cases(arguments[1]);
    for (std::string line; std::getline(cases, line);) {
        if (line.starts_with('#')) continue;
        std::istringstream columns(line);
        std::istringstream first(column(columns));
        const std::string pack = column(first, ':'), call = column(first);
        const std::string country = column(columns), text = column(columns);
        try {
            const Parser& parser = parsers.try_emplace(pack, "models/" + pack + ".alamat").first->second;
            std::cout << answer(parser, call, country, text).text << '\n';
        } catch (const Error& error) {
            std::cout << Json(error).text << '\n';
        }
    }
}
