#include "tilemap/file_finder.hpp"

#include <algorithm>
#include <charconv>

#include "core/attempt.hpp"
#include "core/utf8.hpp"

namespace rastile {
namespace {
namespace fs = std::filesystem;

constexpr std::size_t longest_path = 4096;
#if defined(_WIN32) || defined(__APPLE__)
constexpr bool system_ignores_case = true;
#else
constexpr bool system_ignores_case = false;
#endif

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

fs::path FileFinder::listed_name(const fs::path& folder, const fs::path& name) {
    const auto [listing, is_new] = listings_.try_emplace(folder.string());
    if (is_new) {
        auto& names = listing->second;
        Diagnostics ignored;
        attempt(ignored, [&] {
            for (const FileSource::Entry& entry : files_.list(folder))
                names[fold_case(entry.name.string())].insert(entry.name.string());
        });
    }
    const auto alike = listing->second.find(fold_case(name.string()));
    if (alike == listing->second.end() || alike->second.contains(name.string())) return name;
    return *alike->second.rbegin();
}

std::optional<fs::path> FileFinder::find_in_any_case(const fs::path& file, const fs::path& folder) {
    fs::path found = file.root_path();
    for (const fs::path& part : file.relative_path()) {
        // The way to the folder was not written in the file, so its spelling is no fault of the
        // file.
        const fs::path next = found / part;
        const bool is_trusted =
            !system_ignores_case ||
            std::mismatch(next.begin(), next.end(), folder.begin(), folder.end()).first ==
                next.end();
        found /= is_trusted && files_.exists(next) ? part : listed_name(found, part);
        if (!files_.exists(found)) return std::nullopt;
    }
    return found;
}

std::optional<fs::path> FileFinder::find(const FileReference& reference) {
    if (reference.written.empty() || reference.written.size() > longest_path) return std::nullopt;
    // Editors drop ".." by the letter, which differs from the system's way under a linked folder.
    const fs::path joined = reference.path();
    const fs::path normal = joined.lexically_normal();
    const auto in_any_case = [&] {
        return find_in_any_case(normal, reference.folder.lexically_normal());
    };
    if (system_ignores_case && files_.exists(normal)) return in_any_case().value_or(normal);
    for (const fs::path& file : {normal, joined, reference.folder / reference.written}) {
        if (files_.exists(file)) return file;
    }
    return in_any_case();
}

}  // namespace rastile
