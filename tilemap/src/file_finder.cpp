#include "tilemap/file_finder.hpp"

#include <algorithm>

#include "core/spelling.hpp"

namespace rastile {
namespace {
namespace fs = std::filesystem;

constexpr std::size_t longest_path = 4096;

/// What Windows and macOS see in a name: no letter case, and one spelling of each accent.
std::string folded_name(std::string_view name) {
    // For each letter from U+00C0 or U+00E0: its base, and its combining accent's second byte.
    constexpr std::string_view bases = "aaaaaa ceeeeiiii nooooo  uuuuy  ";
    constexpr std::string_view accents =
        "\x80\x81\x82\x83\x88\x8A \xA7\x80\x81\x82\x88\x80\x81\x82\x88"
        " \x83\x80\x81\x82\x83\x88  \x80\x81\x82\x88\x81  ";
    std::string folded;
    for (const char byte : lower_case(name)) {
        const int letter = byte & 31;
        if (!folded.ends_with('\xC3')) {
            folded += byte;
        } else if (bases[letter] == ' ') {
            folded += static_cast<char>(byte | 32);
        } else {
            folded.back() = bases[letter];
            folded += {'\xCC', accents[letter]};
        }
    }
    return folded;
}

bool path_exists(const fs::path& path) {
    std::error_code ignored;
    return fs::exists(path, ignored);
}

}  // namespace

fs::path FileReference::path() const {
    std::string text(written);
    std::replace(text.begin(), text.end(), '\\', '/');
    return folder / text;
}

bool differ_in_case_alone(std::string_view a, std::string_view b) {
    return a != b && folded_name(a) == folded_name(b);
}

std::optional<fs::path> FileFinder::find_in_any_case(const fs::path& file) {
    fs::path found;
    for (const fs::path& part : file) {
        if (path_exists(found / part)) {
            found /= part;
            continue;
        }
        const auto [listing, is_new] = listings_.try_emplace(found.string());
        std::error_code error;
        if (is_new) {
            for (fs::directory_iterator entry(found.empty() ? "." : found, error);
                 !error && entry != fs::directory_iterator(); entry.increment(error)) {
                const std::string name = entry->path().filename().string();
                std::string& kept = listing->second[folded_name(name)];
                kept = std::max(kept, name);
            }
        }
        const auto match = listing->second.find(folded_name(part.string()));
        if (match == listing->second.end()) return std::nullopt;
        found /= match->second;
    }
    return found;
}

std::optional<fs::path> FileFinder::find(const FileReference& reference) {
    if (reference.written.empty() || reference.written.size() > longest_path) return std::nullopt;
    // Editors drop ".." by the letter, which differs from the system's way under a linked folder.
    const fs::path joined = reference.path();
    const fs::path normal = joined.lexically_normal();
    for (const fs::path& file : {normal, joined, reference.folder / reference.written}) {
        if (path_exists(file)) return file;
    }
    return find_in_any_case(normal);
}

}  // namespace rastile
