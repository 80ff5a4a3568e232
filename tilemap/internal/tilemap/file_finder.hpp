#pragma once
#include <rastile/core/diagnostic.hpp>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace rastile {

/// Gives a place only once a diagnostic needs it, since finding a column takes time.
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
    [[nodiscard]] std::optional<std::filesystem::path> find(const FileReference& reference);

private:
    [[nodiscard]] std::optional<std::filesystem::path> find_in_any_case(
        const std::filesystem::path& file);

    std::map<std::string, std::map<std::string, std::string>> listings_;  ///< By lower-case name.
};

}  // namespace rastile
