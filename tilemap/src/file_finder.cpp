#include "tilemap/file_finder.hpp"

#include <algorithm>
#include <charconv>

#include "core/attempt.hpp"
#include "core/utf8.hpp"

namespace rastile {
namespace {
namespace fs = std::filesystem;

constexpr std::size_t longest_path = 4096;

/// Tiled takes a `file:` address for a path.
std::string without_file_scheme(std::string_view address) {
    if (!address.starts_with("file:")) return std::string(address);
    address.remove_prefix(address.starts_with("file:///") ? 7 : 5);
    if (address.size() > 2 && address[0] == '/' && address[2] == ':') address.remove_prefix(1);
    std::string path;
    while (!address.empty()) {
        unsigned char byte = 0;
        const char* const digits = address.data() + 1;
        const bool is_escape = address.size() > 2 && address.front() == '%' &&
                               std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        path += is_escape ? static_cast<char>(byte) : address.front();
        address.remove_prefix(is_escape ? 3 : 1);
    }
    return path;
}

}  // namespace

fs::path FileReference::path() const {
    std::string text = without_file_scheme(written);
    std::replace(text.begin(), text.end(), '\\', '/');
    return folder / text;
}

bool differ_in_case_alone(std::string_view a, std::string_view b) {
    return a != b && fold_case(a) == fold_case(b);
}

std::optional<fs::path> FileFinder::find_in_any_case(const fs::path& file) {
    fs::path found;
    for (const fs::path& part : file) {
        if (files_.exists(found / part)) {
            found /= part;
            continue;
        }
        const auto [listing, is_new] = listings_.try_emplace(found.string());
        if (is_new) {
            auto& names = listing->second;
            Diagnostics ignored;
            attempt(ignored, [&] {
                for (const FileSource::Entry& entry : files_.list(found)) {
                    std::string& kept = names[fold_case(entry.name.string())];
                    kept = std::max(kept, entry.name.string());
                }
            });
        }
        const auto match = listing->second.find(fold_case(part.string()));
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
        if (files_.exists(file)) return file;
    }
    return find_in_any_case(normal);
}

}  // namespace rastile
