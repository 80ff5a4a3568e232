#pragma once
#include <rastile/core/diagnostic.hpp>
#include <rastile/raster/image.hpp>

#include <catch2/catch.hpp>

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace rastile {

// So that Catch2 can show them.
std::ostream& operator<<(std::ostream& out, Point point);
std::ostream& operator<<(std::ostream& out, Size size);
std::ostream& operator<<(std::ostream& out, Rect rect);
std::ostream& operator<<(std::ostream& out, Vec2 vector);

}  // namespace rastile

namespace rastile::test {

/// A new folder that is removed, with all it holds, at the end of the test.
class TempDir {
public:
    TempDir();
    TempDir(const TempDir&) = delete;
    TempDir& operator=(const TempDir&) = delete;
    ~TempDir();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::filesystem::path operator/(std::string_view name) const {
        return path_ / name;
    }
    /// Writes a file, and the folders above it. Gives its path.
    std::filesystem::path write(std::string_view name, std::string_view bytes) const;
    std::filesystem::path write_png(std::string_view name, ConstImageView image) const;

private:
    std::filesystem::path path_;
};

/// The same numbers from the same seed on every system, which `<random>` does not promise.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint32_t next();
    /// Both ends are possible.
    int between(int lowest, int highest);
    bool one_in(int chances) { return between(1, chances) == 1; }

private:
    std::uint64_t state_;
};

enum class Alphas : std::uint8_t { opaque, cutout, any };

/// Noise that is validly premultiplied.
[[nodiscard]] Image random_image(Random& random, Size size, Alphas alphas);

/// Empty if the two are equal; else the first difference, in words.
[[nodiscard]] std::string difference(ConstImageView actual, ConstImageView expected);

/// The code of the `Error` that `action` throws, or "no error".
template <class Action>
[[nodiscard]] std::string error_code(const Action& action) {
    try {
        (void)action();
    } catch (const Error& error) {
        return error.code();
    }
    return "no error";
}

struct Outcome {
    int status = 0;  ///< 128 plus the signal, if one ended the program.
    std::string out;
    std::string err;
};

/// Runs a command in `folder`, with no shell expansion and no input, and waits for it.
[[nodiscard]] Outcome run_program(const std::vector<std::string>& command,
                                  const std::filesystem::path& folder = ".");
/// Runs the `rastile` that was built with these tests.
[[nodiscard]] Outcome run_rastile(std::vector<std::string> arguments,
                                  const std::filesystem::path& folder = ".");

}  // namespace rastile::test
