#include "support/support.hpp"

#include <fmt/core.h>
#include <lodepng.h>

#include <cstdlib>
#include <ostream>

#include "core/file.hpp"
#include "core/system.hpp"

#ifndef _WIN32
#include <sys/wait.h>
#endif

namespace rastile {

std::ostream& operator<<(std::ostream& out, Point point) {
    return out << fmt::format("({}, {})", point.x, point.y);
}

std::ostream& operator<<(std::ostream& out, Size size) {
    return out << fmt::format("{} x {}", size.width, size.height);
}

std::ostream& operator<<(std::ostream& out, Rect rect) {
    return out << rect.size() << " at " << rect.origin();
}

std::ostream& operator<<(std::ostream& out, Vec2 vector) {
    return out << fmt::format("({}, {})", vector.x, vector.y);
}

}  // namespace rastile

namespace rastile::test {
namespace {
namespace fs = std::filesystem;

/// Runs a line of the system's shell in `folder`, with no input. Gives its status.
int run_in_shell(const std::string& line, const fs::path& folder) {
    const std::string place = system::shell_word(absolute(folder).make_preferred().string());
#ifdef _WIN32
    return std::system(fmt::format("cd /d {} && {} <NUL", place, line).c_str());
#else
    const int status = std::system(fmt::format("cd {} && {} </dev/null", place, line).c_str());
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
#endif
}

}  // namespace

TempDir::TempDir() : path_(system::make_temporary_folder()) {
    if (path_.empty()) throw std::runtime_error("cannot make a temporary folder");
}

TempDir::~TempDir() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path TempDir::write(std::string_view name, std::string_view bytes) const {
    write_file(path_ / name, bytes);
    return path_ / name;
}

fs::path TempDir::write_png(std::string_view name, ConstImageView image) const {
    std::vector<unsigned char> rgba;
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            const Color color = unpremultiply(image.at(x, y));
            rgba.insert(rgba.end(), {color.r, color.g, color.b, color.a});
        }
    }
    std::vector<unsigned char> png;
    if (lodepng::encode(png, rgba, image.size.width, image.size.height) != 0) {
        throw std::runtime_error("cannot encode a test image");
    }
    return write(name, std::string(png.begin(), png.end()));
}

std::uint32_t Random::next() {
    state_ += 0x9E3779B97F4A7C15;
    std::uint64_t bits = (state_ ^ state_ >> 31) * 0xD6E8FEB86659FD93;
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93;
    return static_cast<std::uint32_t>(bits >> 32);
}

int Random::between(int lowest, int highest) {
    return static_cast<int>(lowest + next() % (std::int64_t{highest} - lowest + 1));
}

Image random_image(Random& random, Size size, Alphas alphas) {
    Image image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            int alpha = alphas == Alphas::opaque || random.one_in(2) ? 255 : 0;
            if (alphas == Alphas::any && random.one_in(2)) alpha = random.between(0, 255);
            image.at(x, y) =
                premultiply(Color::rgb(random.next(), static_cast<std::uint8_t>(alpha)));
        }
    }
    return image;
}

std::string difference(ConstImageView actual, ConstImageView expected) {
    if (actual.size != expected.size) {
        return fmt::format("the size is {} x {}, not {} x {}", actual.size.width,
                           actual.size.height, expected.size.width, expected.size.height);
    }
    for (int y = 0; y < actual.size.height; ++y) {
        const Pixel* row = actual.row(y);
        if (std::equal(row, row + actual.size.width, expected.row(y))) continue;
        const auto [got, wanted] = std::mismatch(row, row + actual.size.width, expected.row(y));
        return fmt::format("pixel ({}, {}) is {:08x}, not {:08x}", got - row, y, *got, *wanted);
    }
    return {};
}

Outcome run_program(const std::vector<std::string>& command, const fs::path& folder) {
    const TempDir captured;
    std::string line;
    for (const std::string& word : command) line += system::shell_word(word) + ' ';
    line += fmt::format(">{} 2>{}", system::shell_word((captured / "out").string()),
                        system::shell_word((captured / "err").string()));
    const int status = run_in_shell(line, folder);
    return {status, read_file(captured / "out"), read_file(captured / "err")};
}

Outcome run_rastile(std::vector<std::string> arguments, const fs::path& folder) {
    const fs::path program = fs::absolute(RASTILE_PROGRAM_DIR "/rastile").make_preferred();
    arguments.insert(arguments.begin(), program.string());
    return run_program(arguments, folder);
}

}  // namespace rastile::test
