#pragma once
#include <rastile/core/diagnostic.hpp>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "core/file_source.hpp"

namespace rastile {

/// Computes a `Location` on demand, since finding a column takes time and few are ever needed.
using Locator = std::function<Location()>;

/// A path as a file states it.
struct FileReference {
    std::string_view written;
    std::filesystem::path folder;  ///< What it is relative to.
    Locator where;

    /// The two joined, with forward slashes.
    [[nodiscard]] std::filesystem::path path() const;
};

/// Whether Windows and macOS take two different names for one: they see neither letter case nor
/// how an accent is encoded.
[[nodiscard]] bool differ_in_case_alone(std::string_view a, std::string_view b);

/// Finds a file as the system that its path was written on would. It lists each folder only once.
class FileFinder {
public:
    explicit FileFinder(const FileSource& files) : files_(files) {}

    [[nodiscard]] std::optional<std::filesystem::path> find(const FileReference& reference);

private:
    [[nodiscard]] std::optional<std::filesystem::path> find_in_any_case(
        const std::filesystem::path& file, const std::filesystem::path& folder);
    /// How the folder spells a name; the name itself, if the folder has none like it.
    [[nodiscard]] std::filesystem::path listed_name(const std::filesystem::path& folder,
                                                    const std::filesystem::path& name);

    const FileSource& files_;
    /// By folder, and then by folded name.
    std::map<std::string, std::map<std::string, std::set<std::string>>> listings_;
};

}  // namespace rastile
