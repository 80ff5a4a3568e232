#include "tilemap/chunk_table.hpp"

#include <set>

#include "support/support.hpp"

namespace rastile::test {

TEST_CASE("a chunk table finds what is left, whatever was inserted and erased") {
    Random random(3);
    ChunkTable<std::uint64_t> table;
    std::set<std::uint64_t> names;
    for (int round = 0; round < 5000; ++round) {
        const auto name = std::uint64_t{random.next() % 20} << 37 | random.next() % 20 << 5;
        const std::uint64_t* const found = table.find(name);
        REQUIRE((found != nullptr && *found == name) == names.contains(name));
        if (names.erase(name) != 0) {
            table.erase(name);
        } else {
            table.insert(name, std::make_unique<std::uint64_t>(name));
            names.insert(name);
        }
    }
    std::set<std::uint64_t> visited;
    table.for_each([&](std::uint64_t name, std::uint64_t) { visited.insert(name); });
    CHECK(visited == names);
    CHECK(table.size() == names.size());
}

}  // namespace rastile::test
