#include <gtest/gtest.h>
#include <unistd.h>

#include <alamat.hpp>
#include <algorithm>
#include <cstdio>
#include <fstream>
#include <future>
#include <sstream>

using namespace alamat;
using namespace std::literals;

static_assert(!std::is_copy_constructible_v<Parser> && std::is_nothrow_move_constructible_v<Parser>);

namespace {

constexpr auto id_pack = PACKS "/id.alamat";
constexpr auto mawar = "Jl. Mawar No. 5, Tebet, Jakarta Selatan";

const Parser& id() {
    static const Parser parser(id_pack);
    return parser;
}

std::string id_bytes() {
    std::ostringstream bytes;
    bytes << std::ifstream(id_pack, std::ios::binary).rdbuf();
    return bytes.str();
}

template <class Call>
void expect_error(ErrorKind kind, std::string_view words, Call call) {
    try {
        call();
        ADD_FAILURE() << "no error about " << words;
    } catch (const Error& error) {
        EXPECT_EQ(name(error.kind()), name(kind));
        EXPECT_NE(std::string_view(error.what()).find(words), std::string_view::npos) << error.what();
    }
}

}  // namespace

TEST(Parse, FindsElementsByLabel) {
    const Address address = id().parse(mawar);
    ASSERT_NE(address.get(labels::street), nullptr);
    EXPECT_EQ(address.get(labels::street)->value, "Jl. Mawar");
    EXPECT_EQ(address.get(labels::phone), nullptr);
    EXPECT_EQ(address.country, "id");
    EXPECT_EQ(address.intent, std::nullopt);
    EXPECT_EQ(address.region.value().code, "31.74.01");
}

TEST(Parse, OffsetsCountBytes) {
    const auto text = "📦\0 Jl. Mawar No. 5 🙏 Tebet"s;
    const Address address = id().parse(text);
    EXPECT_EQ(address.text, text);
    ASSERT_FALSE(address.elements.empty());
    for (const Element& element : address.elements) {
        EXPECT_EQ(element.text, text.substr(element.start, element.end - element.start));
    }
}

TEST(Parse, ReadsNoFurtherThanTheView) {
    EXPECT_EQ(id().parse(std::string_view(mawar, 9)), id().parse("Jl. Mawar"));
    EXPECT_TRUE(id().parse(std::string_view()).elements.empty());
}

TEST(Parse, RefusesBadTexts) {
    expect_error(ErrorKind::InvalidUtf8, "byte 4", [] { return id().parse("Jl. \xff"); });
    expect_error(ErrorKind::TextTooLong, "limit", [] { return id().parse(std::string(max_text_bytes + 1, 'a')); });
}

TEST(Parse, PassesHints) {
    EXPECT_EQ(id().parse(mawar, {"ID"}), id().parse(mawar));
    expect_error(ErrorKind::InvalidArgument, "\"fr\"", [] { return id().parse(mawar, {"fr"}); });
    expect_error(ErrorKind::InvalidArgument, "placeholders", [] { return id().parse(mawar, {{}, true}); });
}

TEST(Parse, AZeroByteNeverCutsAnArgumentShort) {
    expect_error(ErrorKind::InvalidArgument, "`country`", [] { return id().parse(mawar, {"id\0x"s}); });
    expect_error(ErrorKind::InvalidArgument, "`code`", [] { return id().region("31\0x"sv); });
    expect_error(ErrorKind::InvalidArgument, "`parent`", [] { return id().region_children("31\0x"sv); });
    expect_error(ErrorKind::InvalidArgument, "`path`", [] { return Parser(id_pack + "\0x"s); });
}

TEST(Orders, OffsetsCountFromEachOrdersOwnText) {
    const std::vector<Address> orders = id().parse_all("📦 Dewi, "s + mawar + "\n\n🏠 Budi, Jl. Melati No. 7, Sleman");
    ASSERT_FALSE(orders.empty());
    for (const Address& order : orders) {
        for (const Element& element : order.elements) {
            EXPECT_EQ(element.text, order.text.substr(element.start, element.end - element.start));
        }
    }
    EXPECT_TRUE(id().parse_all({}).empty());
}

TEST(Orders, FieldsGiveAnAddressThatALabelPrints) {
    Fields fields;
    fields.address = "Jl. Mawar No. 5";
    fields.city = "Jakarta Selatan";
    const Address address = id().parse_fields(fields);
    EXPECT_EQ(address.region.value().code, "31.74");
    EXPECT_NE(id().label(address, 48).at(0).find("Jl. Mawar"), std::string::npos);
    fields.city = "Jakarta\0"s;
    expect_error(ErrorKind::InvalidArgument, "`city`", [&] { return id().parse_fields(fields); });
}

TEST(Batch, ABadTextFailsItsOwnRow) {
    const std::vector<Row> rows = id().parse_batch({mawar, "\xff", std::string_view(), "Gg. Melati 2"});
    ASSERT_EQ(rows.size(), 4U);
    EXPECT_EQ(rows[0].address().formatted, id().parse(mawar).formatted);
    EXPECT_FALSE(rows[1]);
    expect_error(ErrorKind::InvalidUtf8, "UTF-8", [&] { return rows[1].address(); });
    EXPECT_TRUE(rows[2].address().elements.empty());
    EXPECT_EQ(rows[3].address().text, "Gg. Melati 2");
    EXPECT_TRUE(id().parse_batch(std::vector<std::string>()).empty());
}

TEST(Batch, KeepsItsOrderOnSeveralThreads) {
    Options options;
    options.threads = 3;
    std::vector<std::string> texts;
    for (int number = 0; number < 200; ++number) texts.push_back("Jl. Mawar No. " + std::to_string(number));
    const std::vector<Row> rows = Parser(id_pack, options).parse_batch(texts);
    ASSERT_EQ(rows.size(), texts.size());
    for (std::size_t index = 0; index < rows.size(); ++index) EXPECT_EQ(rows[index].address().text, texts[index]);
}

TEST(Regions, SearchesListsAndLooksUp) {
    const std::vector<Region> found = id().search_regions("tebet", "31.74", 2);
    ASSERT_EQ(found.size(), 2U);
    EXPECT_EQ(found[0].district, "Tebet");
    EXPECT_EQ(id().region_children().front().code, "11");
    EXPECT_EQ(id().region_children("31.74").size(), 10U);
    EXPECT_EQ(id().region("31.74").value().village, std::nullopt);
    EXPECT_NEAR(id().region("31.74").value().latitude.value(), -6.27, 0.1);
    EXPECT_EQ(id().region("00"), std::nullopt);
}

TEST(Open, OptionsShowInTheInfo) {
    const Info info = Parser(id_pack, {Engine::Builtin, Provider::Cpu, 3}).info();
    EXPECT_EQ(info.pack, "id");
    EXPECT_EQ(info.pack_bytes, std::filesystem::file_size(id_pack));
    EXPECT_EQ(info.engine, Engine::Builtin);
    EXPECT_EQ(info.provider, Provider::Cpu);
    EXPECT_EQ(info.threads, 3U);
    EXPECT_EQ(std::count(info.labels.begin(), info.labels.end(), labels::house_number), 1);
    EXPECT_EQ(id().info().threads, 1U);
}

TEST(Open, FromBytesThatMayThenGo) {
    std::string bytes = id_bytes();
    EXPECT_EQ(Parser::from_borrowed(bytes.data(), bytes.size()).parse(mawar), id().parse(mawar));
    const Parser copy = Parser::from_bytes(bytes.data(), bytes.size());
    bytes.assign(bytes.size(), '\0');
    EXPECT_EQ(copy.parse(mawar), id().parse(mawar));
}

TEST(Open, FromADescriptorAtAnyOffset) {
    const std::string bytes = "odd" + id_bytes();
    std::FILE* file = std::tmpfile();
    ASSERT_EQ(write(fileno(file), bytes.data(), bytes.size()), static_cast<ssize_t>(bytes.size()));
    const Parser parser = Parser::from_descriptor(fileno(file), 3, bytes.size() - 3);
    EXPECT_EQ(std::fclose(file), 0);
    EXPECT_EQ(parser.parse(mawar), id().parse(mawar));
}

TEST(Open, NamesWhatWentWrong) {
    expect_error(ErrorKind::Io, "tiada.alamat", [] { return Parser("tiada.alamat"); });
    expect_error(ErrorKind::NotAPack, "pack", [] { return Parser::from_bytes(mawar, 30); });
    expect_error(ErrorKind::InvalidArgument, "descriptor", [] { return Parser::from_descriptor(-1, 0, 1); });
    expect_error(ErrorKind::Unavailable, "CPU", [] { return Parser(id_pack, {Engine::Builtin, Provider::Nnapi}); });
}

TEST(Lifetime, ResultsOutliveTheParserAndAMovedOneThrows) {
    auto first = std::make_unique<Parser>(id_pack);
    auto second = std::make_unique<Parser>(std::move(*first));
    expect_error(ErrorKind::InvalidArgument, "parser", [&] { return first->parse(mawar); });
    const Address address = second->parse(mawar);
    second.reset();
    EXPECT_EQ(address, id().parse(mawar));
}

TEST(Lifetime, EightThreadsShareEachOfManyParsers) {
    for (const Engine engine : {Engine::Auto, Engine::Builtin, Engine::Auto, Engine::Builtin}) {
        const Parser parser(id_pack, {engine});
        const Address expected = parser.parse(mawar);
        std::vector<std::future<void>> threads;
        for (int thread = 0; thread < 8; ++thread) {
            threads.push_back(std::async(std::launch::async, [&, thread] {
                // Each thread must get its own error's message.
                const std::string country = "x" + std::to_string(thread);
                for (int round = 0; round < 25; ++round) {
                    EXPECT_EQ(parser.parse(mawar), expected);
                    expect_error(ErrorKind::InvalidArgument, country, [&] { return parser.parse(mawar, {country}); });
                }
            }));
        }
        for (auto& thread : threads) thread.get();
    }
}
