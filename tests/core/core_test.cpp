#include <rastile/core/geometry.hpp>

#include <atomic>
#include <climits>
#include <cmath>
#include <numbers>

#include "core/file.hpp"
#include "core/worker_pool.hpp"
#include "support/support.hpp"

using namespace rastile;
using namespace rastile::test;

TEST_CASE("division and snapping round toward minus infinity") {
    CHECK(floor_div(-1, 16) == -1);
    CHECK(floor_div(-16, 16) == -1);
    CHECK(ceil_div(-15, 16) == 0);
    CHECK(floor_mod(-1, 16) == 15);
    STATIC_REQUIRE(floor_mod(INT32_MIN, 3) == 1);
    CHECK(snap(Vec2{-0.25, 2.99}) == Point{-1, 2});
    CHECK(snap(1e300) == max_coordinate);
    CHECK(snap(std::nan("")) == -max_coordinate);
}

TEST_CASE("rectangles are half-open and intersect without overflow") {
    CHECK_FALSE(Rect{0, 0, 4, 4}.overlaps({4, 0, 4, 4}));
    CHECK(Rect{0, 0, 4, 4}.intersected({2, 3, INT_MAX, INT_MAX}) == Rect{2, 3, 2, 1});
    CHECK(Rect{}.united({5, 5, 1, 1}) == Rect{5, 5, 1, 1});
}

TEST_CASE("direction agrees with the C library and is exact at right angles") {
    for (int tenths = -7200; tenths <= 7200; tenths += 7) {
        const double radians = tenths * std::numbers::pi / 1800;
        const Vec2 error = direction(tenths / 10.0) - Vec2{std::cos(radians), std::sin(radians)};
        REQUIRE(std::abs(error.x) + std::abs(error.y) < 1e-14);
    }
    CHECK(direction(90) == Vec2{0, 1});
    CHECK(rotated({3, 1}, -180) == Vec2{-3, -1});
}

TEST_CASE("a diagnostic reads like a compiler's") {
    const Diagnostic diagnostic{
        Severity::warning, "odd", {"a.tmx", 3, 7, "layer 2"}, "bad", "mend"};
    CHECK(to_string(diagnostic) == "a.tmx:3:7: warning: bad (layer 2) [odd]\n  remedy: mend");
}

TEST_CASE("an output that is not committed leaves the earlier file and no other") {
    const TempDir dir;
    const auto path = dir.write("out.txt", "earlier");
    OutputFile(path).write("half");
    CHECK(read_file(path) == "earlier");
    CHECK(std::distance(std::filesystem::directory_iterator(dir.path()), {}) == 1);
}

TEST_CASE("file errors have their own codes") {
    const TempDir dir;
    const auto path = dir.write("five", "12345");
    CHECK(error_code([&] { return read_file(dir / "absent"); }) == "missing-file");
    CHECK(error_code([&] { return read_file(dir.path()); }) == "unreadable-file");
    CHECK(error_code([&] { return read_file(path, {.expanded_bytes = 4}); }) == "limit-exceeded");
    CHECK(error_code([&] { write_file(path / "below", "x"); }) == "unwritable-file");
}

TEST_CASE("the pool runs each job once and passes on a failure") {
    WorkerPool pool(GENERATE(1, 2, 3));
    for (int count = 0; count < 200; ++count) {
        std::vector<int> runs(count);
        pool.run(count, [&](int index, int) { ++runs[index]; });
        REQUIRE(runs == std::vector<int>(count, 1));
    }
    const auto failing = [](int index, int) {
        if (index == 5) throw Error("five", "", "");
    };
    CHECK(error_code([&] { pool.run(50, failing); }) == "five");
}
